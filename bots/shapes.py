"""What the API takes and gives, other than a state."""

from typing import TypedDict

from matches.game.state import State
from matches.game.table import Kind


class Sitter(TypedDict):
    seat: int
    name: str
    kind: Kind


class OpenTable(TypedDict):
    code: str
    seat_count: int
    seats: list[Sitter]
    turn_ms: int
    auto_start: bool


class Move(TypedDict):
    code: str
    round: int
    card: int


class Reason(TypedDict):
    code: str
    message: str


class RefusedMove(TypedDict):
    code: str
    error: Reason


class Turns(TypedDict):
    turns: list[State]
    playing: list[str]
    refused: list[RefusedMove]
