"""Kills the server again and again, and counts the bids and results lost or doubled."""
