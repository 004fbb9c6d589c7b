"""Plumbing that knows no game: database threads, processes, limits, output and the server."""
