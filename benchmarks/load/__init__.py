"""How long other people's bids and clocks wait while the server does something heavy."""
