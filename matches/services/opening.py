"""Making a match: a table with a host that others join, or one that seats given players at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from matches import codes
from matches.game.rules import MIN_SEATS
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.records import clock
from matches.records.snapshot import Snapshot, load, require_code
from matches.refusals import BadRequest, NotFinished
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_match, load_locked
from matches.services.seating import join, still_held

CREATE_ATTEMPTS = 5


@dataclass(frozen=True)
class TableOptions:
    seats: int = MIN_SEATS
    bots: Sequence[str] = ()
    listed: bool = True
    auto_start: bool = True
    turn_ms: int | None = None


def create_table(host: SeatRequest, options: TableOptions) -> tuple[Snapshot, Seat]:
    if len(options.bots) >= options.seats:
        raise BadRequest(
            f"bots: {options.seats} seats have room for {options.seats - 1} beside you, "
            f"not {len(options.bots)}. Raise seats, or name fewer bots."
        )
    players = [host, *map(SeatRequest.for_bot, options.bots)]
    snapshot, seat = _open_once(players, options, host=0)
    return snapshot, still_held(seat)


def start_match(
    players: Sequence[SeatRequest], *, listed: bool = True, turn_ms: int | None = None
) -> Snapshot:
    """Seat these players, in this order, and start. Nobody is the host."""
    options = TableOptions(len(players), listed=listed, turn_ms=turn_ms)
    return _open_once(players, options, host=None)[0]


@writes
def rematch(code: str, entrant: SeatRequest) -> tuple[Snapshot, Seat]:
    """The first to ask makes a like table, and the others take their seats at it by asking too."""
    last = load_locked(require_code(code))
    match, asker = last.match, last.require_seat(entrant.caller)
    if match.status != Match.Status.FINISHED:
        raise NotFinished
    if match.rematch_code and Match.objects.live().filter(code=match.rematch_code).exists():
        return join(match.rematch_code, entrant)

    players = [entrant, *(SeatRequest.for_bot(seat.strategy) for seat in last.seats if seat.is_bot)]
    if len(players) == match.seat_count:
        snapshot = start_match(players, listed=False, turn_ms=match.turn_ms)
    else:
        options = TableOptions(match.seat_count, listed=False, turn_ms=match.turn_ms)
        snapshot, _ = _open_once(players, options, host=0)

    def offer(change: Change) -> None:
        change.match.rematch_code = snapshot.match.code
        change.log("rematch_offered", seat=asker.number)

    change_match(code, offer)
    return snapshot, snapshot.seats[0]


@writes
def _open_once(
    players: Sequence[SeatRequest], options: TableOptions, host: int | None
) -> tuple[Snapshot, Seat]:
    """The match and the first player's seat, which are the earlier ones if that player repeats."""
    attempts = count(1)
    while True:
        try:
            return _opened_earlier(players[0]) or _open(players, options, host)
        except IntegrityError:
            # The code is taken, or a twin of this request got in first.
            if next(attempts) == CREATE_ATTEMPTS:
                raise


def _opened_earlier(player: SeatRequest) -> tuple[Snapshot, Seat] | None:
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
        due_at=timezone.now() + clock.IDLE_TABLE_LIFE,
    )
    change = Change(Snapshot(match, [], None))
    change.log("table_created", seat_count=match.seat_count, turn_ms=match.turn_ms)
    for player in players:
        lifecycle.add_seat(change, player.new_seat(match.code, "create"))
    lifecycle.start_if_ready(change)
    change.save()
    return change.snapshot, change.seats[0]
