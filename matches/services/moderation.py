"""What an admin may do to a match. The caller checks the permission; the log shows the deed."""

from matches.database import writes
from matches.game.strategies import DEFAULT_STRATEGY
from matches.models import Seat
from matches.names import distinct_name, made_up_name
from matches.refusals import BadRequest
from matches.services import lifecycle
from matches.services.change import Change, changing
from matches.snapshot import Snapshot


@writes
def fill_and_start(code: str) -> Snapshot:
    with changing(code) as change:
        change.log("admin_acted", action="fill_and_start")
        lifecycle.begin(change, fill_with=DEFAULT_STRATEGY)
    return change.snapshot


@writes
def play_turn_now(code: str) -> Snapshot:
    """End the open round's clock: every person or agent yet to bid is auto-played."""
    with changing(code) as change:
        change.require_playing()
        awaited = [seat for seat in change.snapshot.yet_to_bid() if not seat.is_bot]
        if awaited:
            change.log("admin_acted", action="play_turn_now")
        for seat in awaited:
            lifecycle.auto_play(change, seat)
    return change.snapshot


@writes
def hand_to_bot(code: str, seat_id: int, strategy: str = DEFAULT_STRATEGY) -> Snapshot:
    with changing(code) as change:
        game = change.require_playing()
        seat = _seat(change, seat_id)
        if not seat.is_bot:
            seat.kind, seat.strategy = Seat.Kind.BOT, strategy
            seat.bot_from_round = game.round + (game.sealed[seat.number] is not None)
            seat.misses, seat.has_left = 0, False
            change.log("admin_acted", action="hand_to_bot", seat=seat.number)
    return change.snapshot


@writes
def abandon(code: str) -> Snapshot:
    with changing(code) as change:
        lifecycle.end_early(change, "admin")
    return change.snapshot


@writes
def unlist(code: str) -> Snapshot:
    with changing(code) as change:
        if change.match.listed:
            change.match.listed = False
            change.log("admin_acted", action="unlist")
    return change.snapshot


@writes
def rename_seat(code: str, seat_id: int, name: str = "") -> Snapshot:
    """With no name given, one is made up."""
    with changing(code) as change:
        seat = _seat(change, seat_id)
        others = (other.name for other in change.seats if other is not seat)
        seat.name = distinct_name(name or made_up_name(), others)
        change.log("admin_acted", action="rename_seat", seat=seat.number)
    return change.snapshot


def _seat(change: Change, seat_id: int) -> Seat:
    for seat in change.seats:
        if seat.pk == seat_id:
            return seat
    raise BadRequest("That seat is no longer at this table.")
