"""Watching, studying and practising. Only what is about a player's own history needs an account."""

from replay.views.profile import readability
from replay.views.replays import NoReview, download, estimates, match
from replay.views.watching import watch

__all__ = ["NoReview", "download", "estimates", "match", "readability", "watch"]
