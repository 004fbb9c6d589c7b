"""What a change to an account or an agent does to its seats."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.identity.names import distinct_name
from matches.identity.registered_names import name_key
from matches.models import Match, Seat
from matches.runtime.database import writes
from matches.services import lifecycle
from matches.services.change import Change, change_seats


def recheck_sign_ins(user_id: int) -> None:
    """Some sign-in of the account has ended. Its tables' sockets must show again whose they are."""
    change_seats(Seat.objects.live().filter(user=user_id), _revoke)


def end_token(token_digest: str) -> None:
    change_seats(Seat.objects.live().filter(token_digest=token_digest), _drop_token)


def suspend_seats(user_id: int) -> None:
    """A deactivated account leaves its tables, and so do its agents."""

    def suspend(change: Change, seat: Seat) -> None:
        _drop_token(change, seat)
        if not (change.match.is_over or seat.is_bot):
            lifecycle.leave(change, seat)

    change_seats(Seat.objects.live().filter(Q(user=user_id) | Q(agent__owner=user_id)), suspend)


def rename_seats(seats: QuerySet[Seat], old: str, new: str) -> None:
    """Those that went by the old name, with or without a number."""
    old_key, new_key = name_key(old), name_key(new)
    seats = seats.filter(name_key__in=[old_key, *(f"{old_key} {n}" for n in (2, 3, 4))])
    namesakes = Seat.objects.filter(match=OuterRef("match"), name_key=new_key)
    has_namesake = Exists(namesakes.exclude(pk=OuterRef("pk")))

    def rename(change: Change, seat: Seat) -> None:
        seat.name = distinct_name(new, (other.name for other in change.seats if other != seat))
        change.log("seat_renamed", seat=seat.number)

    # One statement does for a long history, where nobody is waiting for news.
    plain = seats.exclude(match__in=Match.objects.live()).exclude(has_namesake)
    writes(plain.update)(name=new, name_key=new_key)
    change_seats(seats.exclude(name=new), rename)


def _drop_token(change: Change, seat: Seat) -> None:
    seat.token_digest = ""
    _revoke(change, seat)


def _revoke(change: Change, seat: Seat) -> None:
    seat.revocations += 1
    change.log("token_revoked", seat=seat.number)
