"""The shape of what a reader sees. The API's schema and its docs are generated from these."""

from typing import Any

# Pydantic cannot read the standard library's TypedDict before Python 3.12.
from typing_extensions import TypedDict

from matches.game.table import Kind, Status


class SeatState(TypedDict):
    seat: int
    name: str
    kind: Kind
    strategy: str | None
    """What a house bot plays; null for people and agents."""
    score: int
    hand: list[int]
    """The hand as it stood when the round opened."""
    has_bid: bool
    away: bool


class OwnState(TypedDict):
    seat: int
    hand: list[int]
    bid: int | None
    """Your sealed bid in the open round."""


class RoundState(TypedDict):
    round: int
    prize: int
    stake: int
    bids: list[int]
    auto: list[int]
    """The seats that the clock played."""
    taker: int | None
    """Null when every bid was cancelled and the stake became the pot."""


class State(TypedDict):
    code: str
    status: Status
    version: int
    """Rises with every change."""
    seat_count: int
    host: int | None
    round: int
    """Counted from 1; 0 before the start."""
    prize: int | None
    pot: int
    stake: int | None
    """The pot plus the prize. The highest unique bid takes it; the lowest if it is negative."""
    prizes_left: list[int]
    """The prizes not yet turned up, sorted."""
    turn_ms: int
    ms_left: int | None
    """The reader's own time in the open round."""
    commitment: str | None
    """SHA-256 of the salt, a colon and the deck's values joined by commas."""
    rated: bool
    rematch: str | None
    """The code of a rematch. Until that starts, it is shown to this match's seats alone."""
    seats: list[SeatState]
    you: OwnState | None
    rounds: list[RoundState]
    winners: list[int]


class Log(State):
    events: list[dict[str, Any]]
    """In order; each has `seq`, `at` and `type`."""
    deck: list[int] | None
    """Null, like the salt, until the match is finished or abandoned."""
    salt: str | None
