"""Tournaments. `pairing` and `standings` are plain Python; docs/tournaments.md is the manual."""
