"""Whose rating a seat plays for."""

from lobby.models import Rating
from matches.identity.players import Identity


def holder_of_seat(
    user_id: int | None, agent_id: int | None, strategy: str, bot_from_round: int | None
) -> Identity | None:
    """A bot that took a seat over plays for the sitter, never for its own strategy."""
    holder = Identity(user_id, agent_id, strategy=None if bot_from_round else strategy or None)
    return holder if holder.columns() else None


def holder_of_rating(rating: Rating) -> Identity:
    return Identity(rating.user_id, rating.agent_id, strategy=rating.strategy)
