"""Whose rating a seat plays for."""

from typing import Any, NamedTuple

from lobby.models import Rating


class Holder(NamedTuple):
    """A unique column of `Rating`, and its value."""

    column: str
    value: int | str

    def as_lookup(self) -> dict[str, Any]:
        return {self.column: self.value}


def holder_of_seat(
    user_id: int | None, agent_id: int | None, strategy: str, bot_from_round: int | None
) -> Holder | None:
    """A bot that took a seat over plays for the sitter, never for its own strategy."""
    return _holder(user_id, agent_id, None if bot_from_round else strategy)


def holder_of_rating(rating: Rating) -> Holder | None:
    return _holder(rating.user_id, rating.agent_id, rating.strategy)


def _holder(user_id: int | None, agent_id: int | None, strategy: str | None) -> Holder | None:
    columns = {"user_id": user_id, "agent_id": agent_id, "strategy": strategy}
    return next((Holder(column, value) for column, value in columns.items() if value), None)
