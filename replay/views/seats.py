"""Which seat of a match a page is about."""

from django.http import HttpRequest

from matches.identity.players import Identity
from matches.records.snapshot import Snapshot
from matches.refusals import BadRequest


def own_seat(request: HttpRequest, snapshot: Snapshot) -> int | None:
    """The seat that the visitor played, even if a bot took it over."""
    seats = snapshot.match.seats.filter(Identity.of_request(request).lookup())
    return seats.values_list("number", flat=True).first()


def seat_in_view(request: HttpRequest, snapshot: Snapshot, own: int | None) -> int:
    """The one that the address names; or else the visitor's own, or the first."""
    numbers = [str(seat.number) for seat in snapshot.seats]
    asked = request.GET.get("seat")
    if asked is None:
        return own or 0
    if asked not in numbers:
        raise BadRequest(f"This match has the seats 0 to {numbers[-1]}.")
    return int(asked)
