"""Plumbing that knows no game: database threads, processes, limits and addresses."""
