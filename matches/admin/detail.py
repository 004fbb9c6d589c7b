"""A table's page in the admin. The game on it is the public log: admins play too."""

from typing import Any, NamedTuple

from django.contrib.auth import get_user_model

from matches.display.pieces import Player, past_rounds, players_of, stake_of
from matches.game.strategies import DEFAULT_STRATEGY, DIFFICULTIES
from matches.identity.names import MAX_NAME_LENGTH
from matches.models import Seat
from matches.records.snapshot import Snapshot


class Line(NamedTuple):
    seq: int
    time: str
    what: str
    details: str


class Sitter(NamedTuple):
    seat: Seat
    player: Player


def detail_context(snapshot: Snapshot) -> dict[str, Any]:
    log = snapshot.log()
    players = players_of(log)
    return {
        "log": log,
        "stake": stake_of(log),
        "created_at": snapshot.match.created_at,
        "listed": snapshot.match.listed,
        "is_rated": snapshot.match.counts_for_ratings,
        "is_over": snapshot.match.is_over,
        "turn_seconds": f"{log['turn_ms'] / 1000:g}",
        "players": players,
        "sitters": [Sitter(*pair) for pair in zip(snapshot.seats, players, strict=True)],
        "names": [player.name for player in players],
        "past_rounds": past_rounds(log),
        "lines": [_line(**event) for event in log["events"]],
        "user_opts": get_user_model()._meta,
        "difficulties": DIFFICULTIES,
        "default_strategy": DEFAULT_STRATEGY,
        "longest_name": MAX_NAME_LENGTH,
    }


def _line(seq: int, at: str, type: str, **details: object) -> Line:
    facts = (f"{name} {value}" for name, value in details.items() if _says_something(value))
    time = at.replace("T", " ").partition(".")[0]
    return Line(seq, time, type.replace("_", " "), ", ".join(facts).replace("_", " "))


def _says_something(value: object) -> bool:
    return value is not False and value not in (None, [])
