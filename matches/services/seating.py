"""Making tables, and coming to and going from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from matches import clock, codes, credentials
from matches.callers import Caller, Entrant
from matches.database import writes
from matches.game.rules import MIN_SEATS
from matches.game.strategies import DEFAULT_STRATEGY
from matches.models import Match, Seat
from matches.names import made_up_name
from matches.refusals import BadRequest, BadToken, NotFinished, NotHost
from matches.services import lifecycle
from matches.services.change import Change, changing
from matches.snapshot import Snapshot, load

CREATE_ATTEMPTS = 5


@dataclass(frozen=True)
class TableOptions:
    seats: int = MIN_SEATS
    bots: Sequence[str] = ()
    listed: bool = True
    auto_start: bool = True
    turn_ms: int | None = None


@writes
def create_table(host: Entrant, options: TableOptions) -> tuple[Snapshot, Seat]:
    if len(options.bots) >= options.seats:
        raise BadRequest(
            f"bots: {options.seats} seats have room for {options.seats - 1} beside you, "
            f"not {len(options.bots)}. Raise seats, or name fewer bots."
        )
    attempts = count(1)
    while True:
        try:
            return _earlier_table(host) or _new_table(host, options)
        except IntegrityError:
            # The code is taken, or a twin of this request got in first.
            if next(attempts) == CREATE_ATTEMPTS:
                raise


def _earlier_table(host: Entrant) -> tuple[Snapshot, Seat] | None:
    digest = host.request_digest("create")
    seat = Seat.objects.filter(request_digest=digest).first() if digest else None
    if seat is None:
        return None
    snapshot = load(seat.match.code)
    return snapshot, _still_held(snapshot.seats[snapshot.seats.index(seat)])


def _still_held(seat: Seat) -> Seat:
    """Repeating the request that took a seat must not show the sealed bid of its new holder."""
    if seat.is_bot:
        raise BadToken("An admin has handed that seat to a house bot.")
    return seat


@transaction.atomic
def _new_table(host: Entrant, options: TableOptions) -> tuple[Snapshot, Seat]:
    match = Match.objects.create(
        code=codes.new_code(),
        seat_count=options.seats,
        listed=options.listed,
        auto_start=options.auto_start,
        turn_ms=options.turn_ms or settings.TURN_MS,
        due_at=timezone.now() + clock.IDLE_TABLE_LIFE,
    )
    change = Change(Snapshot(match, [], None))
    change.log("table_created", seat_count=match.seat_count, turn_ms=match.turn_ms)
    seat = _sit_down(change, host, host.request_digest("create"))
    for strategy in options.bots:
        lifecycle.add_bot_seat(change, strategy)
    lifecycle.start_if_ready(change)
    change.save()
    return change.snapshot, seat


@writes
def join(code: str, entrant: Entrant) -> tuple[Snapshot, Seat]:
    """Take a seat. Whoever holds one already, or repeats a request, gets that seat back."""
    with changing(code) as change:
        digest = entrant.request_digest(change.match.code)
        repeats = (seat for seat in change.seats if digest and seat.request_digest == digest)
        seat = change.snapshot.seat_of(entrant.caller) or next(repeats, None)
        if seat is None:
            seat = _sit_down(change, entrant, digest)
            lifecycle.start_if_ready(change)
    return change.snapshot, _still_held(seat)


def _sit_down(change: Change, entrant: Entrant, request_digest: str | None) -> Seat:
    caller = entrant.caller
    seat = Seat(
        kind=entrant.kind,
        name=entrant.name or made_up_name(caller.guest_digest),
        user_id=caller.user_id,
        agent_id=caller.agent_id,
        # An account's seat is not the browser's too, or it would outlast signing out.
        guest_digest=None if caller.user_id else caller.guest_digest,
        request_digest=request_digest,
    )
    if entrant.token_proof:
        seat.token_digest = credentials.digest(entrant.token(change.match.code))
    lifecycle.add_seat(change, seat)
    return seat


@writes
def add_bot(code: str, caller: Caller, strategy: str) -> Snapshot:
    with changing(code) as change:
        _require_host(change, caller)
        lifecycle.add_bot_seat(change, strategy)
        lifecycle.start_if_ready(change)
    return change.snapshot


@writes
def remove_seat(code: str, caller: Caller, name: str) -> Snapshot:
    """By name, which is unique at a table: a number may have passed to somebody else."""
    with changing(code) as change:
        _require_host(change, caller)
        change.require_waiting()
        if seat := next((seat for seat in change.seats if seat.name == name), None):
            lifecycle.free_seat(change, seat)
    return change.snapshot


@writes
def start(code: str, caller: Caller, *, fill: bool, strategy: str = DEFAULT_STRATEGY) -> Snapshot:
    with changing(code) as change:
        _require_host(change, caller)
        lifecycle.begin(change, fill_with=strategy if fill else None)
    return change.snapshot


def _require_host(change: Change, caller: Caller) -> None:
    if change.snapshot.require_seat(caller).number != change.match.host:
        raise NotHost


@writes
def leave(code: str, caller: Caller) -> Snapshot:
    """Before the start this frees the seat; afterwards the clock plays it without waiting."""
    with changing(code) as change:
        seat = change.snapshot.require_seat(caller)
        change.require_live()
        if change.game is None:
            lifecycle.free_seat(change, seat)
        elif not seat.has_left:
            seat.has_left = True
            change.log("seat_left", seat=seat.number)
            # At once, or leaving and coming back would wind the clock up for ever.
            if seat in change.snapshot.yet_to_bid():
                lifecycle.auto_play(change, seat)
    return change.snapshot


@writes
def rematch(code: str, entrant: Entrant) -> tuple[Snapshot, Seat]:
    """The first to ask makes a like table, and the others take their seats at it by asking too."""
    with changing(code) as change:
        match = change.match
        asker = change.snapshot.require_seat(entrant.caller)
        if match.status != Match.Status.FINISHED:
            raise NotFinished
        if match.rematch_code and Match.objects.live().filter(code=match.rematch_code).exists():
            return join(match.rematch_code, entrant)
        options = TableOptions(
            seats=match.seat_count,
            bots=[seat.strategy for seat in change.seats if seat.is_bot],
            listed=False,
            turn_ms=match.turn_ms,
        )
        snapshot, seat = create_table(entrant, options)
        match.rematch_code = snapshot.match.code
        change.log("rematch_offered", seat=asker.number)
    return snapshot, seat
