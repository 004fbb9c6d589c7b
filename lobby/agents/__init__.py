"""Registered agents, their keys, and the ladder."""
