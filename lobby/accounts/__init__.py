"""Signing in, profiles, histories, and one's own data."""
