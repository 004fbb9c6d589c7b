"""Coming to a table, and going from it."""

from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot
from matches.refusals import BadRequest, BadToken, NotHost, TableFull
from matches.services import lifecycle
from matches.services.change import Change, change_match


def join(code: str, player: SeatRequest) -> tuple[Snapshot, Seat]:
    """Take a seat. Whoever holds one already, or repeats a request, gets that seat back."""

    def alter(change: Change) -> None:
        table = change.snapshot
        if table.match.follows and not (player.seat_in(table) or player.seats_before(table)):
            change.require_waiting()
            if not table.has_open_seat:
                raise TableFull("This is a rematch, and its seats are kept for the same players.")
        _sit_down_once(change, player)

    snapshot = change_match(code, alter)
    return snapshot, still_held(player.seat_in(snapshot) or snapshot.seats[-1])


def _sit_down_once(change: Change, player: SeatRequest) -> None:
    if player.seat_in(change.snapshot) is None:
        lifecycle.add_seat(change, player.seat_at(change.snapshot))
        lifecycle.start_if_ready(change)


def still_held(seat: Seat) -> Seat:
    """Repeating the request that took a seat must not show the sealed bid of a bot in it."""
    if seat.is_bot:
        raise BadToken("An admin has handed that seat to a house bot.")
    return seat


def add_bot(code: str, identity: Identity, strategy: str, request_key: str = "") -> Snapshot:
    return add_player(code, identity, SeatRequest.for_bot(strategy, request_key))


def add_player(code: str, identity: Identity, player: SeatRequest) -> Snapshot:
    """The host seats somebody else."""

    def alter(change: Change) -> None:
        require_host(change, identity)
        _sit_down_once(change, player)

    return change_match(code, alter)


def remove_seat(code: str, identity: Identity, name: str) -> Snapshot:
    """By name, which is unique at a table: a number may have passed to somebody else."""

    def alter(change: Change) -> None:
        require_host(change, identity)
        change.require_waiting()
        if seat := next((seat for seat in change.seats if seat.name == name), None):
            if change.snapshot.seat_before(seat):
                raise BadRequest("A rematch has the same players. For others, make a new table.")
            lifecycle.free_seat(change, seat)

    return change_match(code, alter)


def start(
    code: str, identity: Identity, *, fill: bool, strategy: str = DEFAULT_STRATEGY
) -> Snapshot:

    def alter(change: Change) -> None:
        require_host(change, identity)
        lifecycle.begin(change, fill_with=strategy if fill else None)

    return change_match(code, alter)


def require_host(change: Change, identity: Identity) -> None:
    if change.snapshot.require_seat(identity).number != change.match.host:
        raise NotHost


def leave(code: str, identity: Identity) -> Snapshot:
    """Before the start this frees the seat; afterwards the clock plays it without waiting."""

    def alter(change: Change) -> None:
        seat = change.snapshot.require_seat(identity)
        if change.snapshot.owes_first_bid(seat):
            lifecycle.call_off(change, Match.CalledOff.NO_SHOW)
        else:
            lifecycle.leave(change, seat)

    return change_match(code, alter)
