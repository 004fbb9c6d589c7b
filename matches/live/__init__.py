"""Telling whoever waits on a match, by socket or long poll, that it has changed."""
