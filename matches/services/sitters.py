"""Moving seats between guests and accounts."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet

from matches.identity.names import FORGOTTEN_NAME, distinct_name
from matches.models import Agent, Match, Seat
from matches.services import lifecycle
from matches.services.change import Change, change_seats


def claim_guest_seats(guest_digest: str, user_id: int, most: int | None = None) -> bool:
    """A guest has signed in, and their matches become the account's. None becomes rated by it.

    It takes every match in play, then the latest `most` others, and says whether that was all.
    """

    def claim(change: Change, seat: Seat) -> None:
        if seat.guest_digest == guest_digest:
            seat.user_id, seat.guest_digest = user_id, None
            change.log("seat_claimed", seat=seat.number)

    # Where the account already sits at the same table, that seat is the one it keeps.
    seats = Seat.objects.filter(guest_digest=guest_digest).exclude(match__seats__user_id=user_id)
    return _change_a_piece(seats, claim, most)


def forget_seats(user_id: int, most: int | None = None) -> bool:
    """Make every seat of an account and its agents anonymous, and leave the matches whole.

    It takes every match in play, then the latest `most` others, and says whether that was all.
    """
    agents = Agent.objects.filter(owner=user_id)
    seats = Seat.objects.filter(Q(user=user_id) | Q(agent__in=agents) | Q(former_owner=user_id))
    return _change_a_piece(seats, _forget, most)


def keep_owner_of_seats(instance: Agent, **_: Any) -> None:
    """A deleted agent's seats keep its name, which must still go when its owner's account does."""
    instance.seats.update(former_owner=instance.owner_id, token_digest="")


def _change_a_piece(
    seats: QuerySet[Seat], alter: Callable[[Change, Seat], None], most: int | None
) -> bool:
    change_seats(seats.filter(match__in=Match.objects.live()), alter)
    piece = seats.order_by("-pk").values("pk")[:most]
    change_seats(Seat.objects.filter(pk__in=piece), alter)
    return not seats.exists()


def _forget(change: Change, seat: Seat) -> None:
    if not (seat.user_id or seat.agent_id or seat.former_owner_id):
        return  # Another process got there first.
    if change.match.status == Match.Status.WAITING:
        lifecycle.free_seat(change, seat)
        return
    seat.name = distinct_name(FORGOTTEN_NAME, (other.name for other in change.seats))
    seat.user_id = seat.agent_id = seat.former_owner_id = seat.request_digest = None
    seat.token_digest = ""
    seat.has_left = seat.has_left or not (change.match.is_over or seat.is_bot)
    change.log("seat_forgotten", seat=seat.number)
