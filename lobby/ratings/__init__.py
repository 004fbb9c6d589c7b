"""Ratings. `live` applies each result as it comes, and `rebuild` goes over them all again."""
