"""Coming to a table, and going from it."""

from django.utils.translation import gettext

from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.identity.subjects import Subject
from matches.models import Leaver, Match, Removal, Seat
from matches.records.snapshot import Snapshot
from matches.refusals import BadRequest, BadToken, NotHost, TableFull
from matches.runtime.database import writes
from matches.services import door, lifecycle
from matches.services.change import Change, change_match


def join(code: str, player: SeatRequest) -> tuple[Snapshot, Seat]:
    """Take a seat. Whoever holds one already, or repeats a request, gets that seat back."""

    def alter(change: Change) -> None:
        table = change.snapshot
        if player.seat_in(table):
            return
        change.require_waiting()
        if table.match.follows and not (player.seats_before(table) or table.has_open_seat):
            raise TableFull(
                gettext("This is a rematch, and its seats are kept for the same players.")
            )
        if len(table.seats) < table.match.seat_count:
            door.require_open(table, player)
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
        raise BadToken(gettext("An admin has handed that seat to a house bot."))
    return seat


def add_bot(code: str, identity: Identity, strategy: str, request_key: str = "") -> Snapshot:
    return add_player(code, identity, SeatRequest.for_bot(strategy, request_key))


def add_player(code: str, identity: Identity, player: SeatRequest) -> Snapshot:
    """The host seats somebody else."""

    def alter(change: Change) -> None:
        require_host(change, identity)
        _sit_down_once(change, player)

    return change_match(code, alter)


@writes
def remove_seat(code: str, identity: Identity, name: str) -> Snapshot:
    """By name, which is unique at a table. Whoever came by themselves cannot come back."""
    freed: list[Seat] = []

    def alter(change: Change) -> None:
        require_host(change, identity)
        change.require_waiting()
        freed[:] = [seat for seat in change.seats if seat.name == name]
        for seat in freed:
            if change.snapshot.seat_before(seat):
                raise BadRequest(
                    gettext("A rematch has the same players. For others, make a new table.")
                )
            lifecycle.free_seat(change, seat)

    snapshot = change_match(code, alter)
    for seat in freed:
        is_the_hosts = seat.is_always_ready or seat.was_challenged
        if not (is_the_hosts or (subject := Subject.of_seat(seat)).is_one_of(identity)):
            Removal.objects.create(match_id=snapshot.match.pk, **subject.columns())
    return snapshot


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
    left: list[Seat] = []

    def alter(change: Change) -> None:
        seat = change.snapshot.require_seat(identity)
        left[:] = [seat]
        lifecycle.leave(change, seat)

    snapshot = change_match(code, alter)
    if snapshot.match.status == Match.Status.WAITING:
        _remember_leaver(snapshot.match, left[0])
    return snapshot


@writes
def _remember_leaver(match: Match, seat: Seat) -> None:
    subject = Subject.of_seat(seat)
    if subject.is_known and not match.leavers.filter(**subject.columns()).exists():
        Leaver.objects.create(match_id=match.pk, **subject.columns())
