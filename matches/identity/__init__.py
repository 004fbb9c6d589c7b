"""Who is asking: players, their credentials and their names."""
