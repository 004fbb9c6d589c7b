"""Players of every kind, who play on through any fault and note what the server promised."""
