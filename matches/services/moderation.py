"""What somebody in charge may do to a match. Whoever calls checks the permission."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext

from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.names import distinct_name, made_up_name
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.refusals import BadRequest, RoundHasPassed
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_match, change_seats


def fill_and_start(code: str) -> Snapshot:

    def alter(change: Change) -> None:
        change.log("admin_acted", action="fill_and_start")
        lifecycle.begin(change, fill_with=DEFAULT_STRATEGY)

    return change_match(code, alter)


def play_turn_now(
    code: str, seen_round: int | None = None, seen_at: datetime | None = None
) -> Snapshot:
    """End the open round's clock for every person or agent yet to bid.

    So that a double click plays one turn, a table's page says which round it showed. The list,
    which acts on tables beyond its own page, says when the newest round that it knew of opened.
    """

    def alter(change: Change) -> None:
        match = change.match
        # The first round's clock may have a head start, and so begin later than the round.
        opened_at = match.started_at if match.round == 1 else match.clock_started_at
        is_newer = seen_at and opened_at and opened_at > seen_at
        if is_newer or seen_round not in (None, match.round):
            raise RoundHasPassed
        change.require_playing()
        awaited = [seat for seat in change.snapshot.yet_to_bid() if seat.is_on_the_clock]
        if awaited:
            change.log("admin_acted", action="play_turn_now")
            lifecycle.time_out(change, awaited)

    return change_match(code, alter)


def hand_to_bot(code: str, seat_id: int, strategy: str = DEFAULT_STRATEGY) -> Snapshot:

    def alter(change: Change) -> None:
        game = change.require_playing()
        seat = _seat(change, seat_id)
        if not seat.is_bot:
            seat.kind, seat.strategy = Seat.Kind.BOT, strategy
            seat.bot_from_round = game.round + (game.sealed[seat.number] is not None)
            seat.misses, seat.has_left = 0, False
            change.log("admin_acted", action="hand_to_bot", seat=seat.number)

    return change_match(code, alter)


def abandon(code: str) -> Snapshot:
    return change_match(code, lambda change: lifecycle.end_early(change, "admin"))


def unlist(code: str) -> Snapshot:

    def alter(change: Change) -> None:
        if change.match.listed:
            change.match.listed = False
            change.log("admin_acted", action="unlist")

    return change_match(code, alter)


def rename_seat(code: str, seat_id: int, name: str = "") -> Snapshot:
    """With no name given, one is made up."""

    def alter(change: Change) -> None:
        seat = _seat(change, seat_id)
        others = (other.name for other in change.seats if other is not seat)
        seat.name = distinct_name(name or made_up_name(), others)
        change.log("admin_acted", action="rename_seat", seat=seat.number)

    return change_match(code, alter)


def _seat(change: Change, seat_id: int) -> Seat:
    for seat in change.seats:
        if seat.pk == seat_id:
            return seat
    raise BadRequest(gettext("That seat is no longer at this table."))


def hurry(code: str, seen_round: int) -> Snapshot:
    """Leave that round ten seconds, unless it has less. A second press changes nothing."""

    def alter(change: Change) -> None:
        change.require_playing()
        match, until = change.match, change.now + clock.HURRIED_CLOCK
        if seen_round != match.round:
            raise RoundHasPassed
        if any(clock.deadline(match, seat) > until for seat in change.snapshot.yet_to_bid()):
            match.hurried_until = until
            change.log("round_hurried", round=match.round)

    return change_match(code, alter)


def take_away_seats(seats: QuerySet[Seat]) -> None:
    """Nobody holds those in play any more, and the clock plays them without waiting."""

    def take_away(change: Change, seat: Seat) -> None:
        if not (change.match.is_over or seat.is_bot):
            _pass_to(change, seat, Identity())
            lifecycle.leave(change, seat)

    change_seats(seats.filter(match__status=Match.Status.PLAYING), take_away)


def give_seats(seats: QuerySet[Seat], player: Identity) -> None:
    """Even those whose matches have ended, but none that went to a bot."""
    others = seats.filter(strategy="").exclude(player.lookup())
    change_seats(others, lambda change, seat: _pass_to(change, seat, player))


def _pass_to(change: Change, seat: Seat, player: Identity) -> None:
    if seat.identity != player:
        seat.user_id, seat.agent_id = player.user_id, player.agent_id
        seat.guest_digest, seat.token_digest = player.guest_digest, player.token_digest or ""
        change.log("seat_given_back" if player.columns() else "seat_taken_away", seat=seat.number)


@writes
def unlist_all(matches: QuerySet[Match]) -> None:
    """One statement will do, since no state shows whether a match is listed."""
    matches.filter(listed=True).update(listed=False)
