"""Moving seats between guests and accounts."""

from django.db.models import Q

from matches.identity.names import FORGOTTEN_NAME, distinct_name
from matches.models import Match, Seat
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_match, change_seats


@writes
def claim_guest_seats(guest_digest: str, user_id: int) -> None:
    """A guest has signed in, and their matches become the account's. None becomes rated by it."""
    seats = Seat.objects.filter(guest_digest=guest_digest)
    # Where the account already sits at the same table, that seat is the one it keeps.
    claimable = seats.exclude(match__seats__user_id=user_id).order_by("match_id")

    def claim(change: Change) -> None:
        for seat in change.seats:
            if seat.guest_digest == guest_digest:
                seat.user_id, seat.guest_digest = user_id, None
                change.log("seat_claimed", seat=seat.number)

    for code in claimable.values_list("match__code", flat=True):
        change_match(code, claim)


def forget_seats(user_id: int) -> None:
    """Make every seat of an account and its agents anonymous, and leave the matches whole.

    It takes a match at a time, so that a long history does not hold up live tables.
    """
    change_seats(Seat.objects.filter(Q(user_id=user_id) | Q(agent__owner_id=user_id)), _forget)


def _forget(change: Change, seat: Seat) -> None:
    if change.match.status == Match.Status.WAITING:
        lifecycle.free_seat(change, seat)
        return
    seat.name = distinct_name(FORGOTTEN_NAME, (other.name for other in change.seats))
    seat.user_id = seat.agent_id = seat.request_digest = None
    seat.token_digest = ""
    seat.has_left = seat.has_left or not (change.match.is_over or seat.is_bot)
    change.log("seat_forgotten", seat=seat.number)
