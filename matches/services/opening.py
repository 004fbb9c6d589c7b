"""Making a match: a table with a host that others join, or one that seats given players at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from matches import codes
from matches.game.rules import MIN_SEATS
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.records import clock
from matches.records.snapshot import Snapshot, load
from matches.refusals import BadRequest
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change
from matches.services.seating import still_held

T = TypeVar("T")

CREATE_ATTEMPTS = 5


@dataclass(frozen=True)
class TableOptions:
    seats: int = MIN_SEATS
    bots: Sequence[str] = ()
    listed: bool = True
    auto_start: bool = True
    turn_ms: int | None = None
    follows: str = ""
    """The code of the match that this is a rematch of."""
    parent_url: str = ""
    head_start: timedelta = timedelta()
    """How long the first round's clock waits, for players who are yet to see the table."""
    needs_first_bids: bool = False
    """It is called off if a person lets the first round's clock run out."""


def create_table(
    host: SeatRequest, options: TableOptions, others: Sequence[SeatRequest] = ()
) -> tuple[Snapshot, Seat]:
    """`others` are seated after the host, and the bots after them."""
    players = [host, *others, *map(SeatRequest.for_bot, options.bots)]
    if len(players) > options.seats:
        what = "agents" if others else "bots"
        raise BadRequest(
            f"{what}: {options.seats} seats have room for {options.seats - 1} beside you, "
            f"not {len(players) - 1}. Raise seats, or name fewer {what}."
        )
    snapshot, seat = _open_once(players, options, host=0)
    return snapshot, still_held(seat)


def start_match(players: Sequence[SeatRequest], **options: Any) -> Snapshot:
    """Seat these players, in this order, and start, with no host. The options are a table's."""
    return _open_once(players, TableOptions(len(players), **options), host=None)[0]


@writes
def _open_once(
    players: Sequence[SeatRequest], options: TableOptions, host: int | None
) -> tuple[Snapshot, Seat]:
    """The match and the first player's seat, which are the earlier ones if that player repeats."""
    return until_unique(lambda: opened_earlier(players[0]) or _open(players, options, host))


def until_unique(make: Callable[[], T]) -> T:
    """Try again if a new code is taken, or if a twin of the request got in first."""
    for _ in range(CREATE_ATTEMPTS - 1):
        with suppress(IntegrityError):
            return make()
    return make()


def opened_earlier(player: SeatRequest) -> tuple[Snapshot, Seat] | None:
    digest = player.request_digest("create")
    seat = Seat.objects.filter(request_digest=digest).first() if digest else None
    if seat is None:
        return None
    snapshot = load(seat.match.code)
    return snapshot, snapshot.seats[snapshot.seats.index(seat)]


@transaction.atomic
def _open(
    players: Sequence[SeatRequest], options: TableOptions, host: int | None
) -> tuple[Snapshot, Seat]:
    match = Match.objects.create(
        code=codes.new_code(),
        seat_count=options.seats,
        host=host,
        listed=options.listed,
        auto_start=options.auto_start,
        turn_ms=options.turn_ms or settings.TURN_MS,
        follows=options.follows,
        parent_url=options.parent_url,
        needs_first_bids=options.needs_first_bids,
        due_at=timezone.now() + clock.IDLE_TABLE_LIFE,
    )
    invited = load(options.follows).seats if options.follows else ()
    change = Change(Snapshot(match, [], None, invited=invited))
    change.log("table_created", seat_count=match.seat_count, turn_ms=match.turn_ms)
    for player in players:
        lifecycle.add_seat(change, player.new_seat(match.code, "create"))
    lifecycle.start_if_ready(change)
    if match.clock_started_at:
        match.clock_started_at += options.head_start
    change.save()
    return change.snapshot, change.seats[0]
