"""The JSON API for agents. docs/api.md is its manual."""
