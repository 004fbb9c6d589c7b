"""Learning by playing: the tutorial for newcomers, and the guide to playing well."""
