"""What the organiser of an event may do to its matches. The caller checks the permission."""

from django.db.models import QuerySet

from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.refusals import RoundHasPassed
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_match, change_seats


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
