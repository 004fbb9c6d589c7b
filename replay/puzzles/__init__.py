"""The day's puzzles, a player's own, and trying a match again."""
