"""Bringing together two people who each want somebody to play. No table exists until both do."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from lobby.models import Seeker
from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.runtime.database import writes

# A waiting page asks every 1.5 s, and says when it is closed.
STILL_THERE = timedelta(seconds=4)
KEPT = timedelta(hours=1)


def waiting() -> QuerySet[Seeker]:
    return Seeker.objects.filter(code="", seen_at__gt=timezone.now() - STILL_THERE)


@writes
def seek(person: SeatRequest) -> str | None:
    """The code of the match that they are now in, or None while nobody else is waiting.

    Two who come at the same instant may miss each other, and meet when either asks again.
    """
    now, who = timezone.now(), person.caller.lasting()
    everyone = list(Seeker.objects.select_for_update().order_by("pk"))
    own = next((each for each in everyone if who.owns(each)), None) or Seeker(**who.columns())
    if own.code and Match.objects.live().filter(code=own.code).exists():
        return own.code
    own.name, own.seen_at, own.code = person.name, now, ""
    if other := waiting().exclude(who.lookup()).order_by("pk").first():
        players = [SeatRequest(other.identity, Seat.Kind.HUMAN, other.name), person]
        own.code = other.code = services.start_match(players, head_start=STILL_THERE).match.code
        other.save()
    own.save()
    Seeker.objects.filter(seen_at__lt=now - KEPT).delete()
    return own.code or None


@writes
def stop_seeking(person: Identity) -> None:
    Seeker.objects.filter(person.lookup(), code="").delete()
