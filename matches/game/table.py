"""A whole table, secrets included: the input of `matches.game.secrecy`."""

import hashlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from matches.game.rules import Game

Status = Literal["waiting", "playing", "finished", "abandoned"]
Kind = Literal["human", "agent", "bot"]


class Player(NamedTuple):
    name: str
    kind: Kind
    away: bool = False
    strategy: str | None = None


class Table(NamedTuple):
    """The defaults describe a table that is played offline, with no server and no clock."""

    players: tuple[Player, ...]
    seat_count: int
    game: Game | None
    status: Status
    code: str = "LOCAL"
    version: int = 0
    host: int | None = 0
    turn_ms: int = 45_000
    salt: str = ""
    rated: bool = False
    rematch: str | None = None
    rematch_has_started: bool = False


def offline_table(game: Game, players: tuple[Player, ...]) -> Table:
    return Table(players, len(players), game, "finished" if game.is_over else "playing")


def commitment(salt: str, deck: Sequence[int]) -> str:
    """Published from round 1, so that anyone can check afterwards that the deck never changed."""
    return hashlib.sha256(f"{salt}:{','.join(map(str, deck))}".encode()).hexdigest()
