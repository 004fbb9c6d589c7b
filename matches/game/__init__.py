"""Lantern Auction as plain Python: no Django, no clock and no global randomness."""
