"""Bringing together two people who each want somebody to play. No table exists until both do."""

from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from lobby.models import Seeker
from matches import services
from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.refusals import Conflict
from matches.runtime.database import writes
from matches.services import door, lifecycle

# A waiting page asks every 1.5 s, and says when it is closed.
STILL_THERE = timedelta(seconds=4)
KEPT = timedelta(hours=1)


class NotWaiting(Conflict):
    code = "not_waiting"
    reason = gettext_lazy("You are no longer waiting.")


def waiting(person: Identity) -> QuerySet[Seeker]:
    """Those whom this person could meet: a block by either keeps two apart."""
    now = timezone.now()
    # Bounded on both sides, in case the time has moved back.
    lately = Seeker.objects.filter(code="", seen_at__range=(now - STILL_THERE, now + STILL_THERE))
    kept_apart = Seeker.objects.filter(door.has_blocked(person) | door.is_blocked_by(person))
    return lately.filter(Q(user=None) | Q(user__is_active=True)).exclude(pk__in=kept_apart)


@writes
def seek(person: SeatRequest, *, is_renewal: bool = False) -> str | None:
    """The code of the match that they are now in, or None while nobody else is waiting.

    A renewal only keeps a place, so one that arrives late puts nobody back in the queue.
    Two who come at the same instant may miss each other, and meet when either asks again.
    """
    now, identity = timezone.now(), person.identity
    places = _locked_places(identity)
    for place in places:
        if _is_playing(identity, place.code):
            return place.code
    if is_renewal and all(place.code for place in places):
        raise NotWaiting
    # There may be two, if a browser has signed in to an account that was waiting elsewhere.
    Seeker.objects.filter(identity.lookup()).delete()
    kept_pk = next((place.pk for place in places if not place.code), None)
    own = Seeker(kept_pk, **identity.as_owner().columns(), name=person.name, seen_at=now)
    if other := waiting(identity).select_for_update(of=["self"]).order_by("pk").first():
        players = [SeatRequest(other.identity, Seat.Kind.HUMAN, other.name), person]
        met = services.start_match(players, head_start=STILL_THERE, needs_first_bids=True)
        own.code = other.code = met.match.code
        other.save()
    own.save()
    Seeker.objects.filter(seen_at__lt=now - KEPT).delete()
    return own.code or None


@writes
def stop_seeking(person: Identity) -> None:
    for place in _locked_places(person):
        _give_up(place)


@writes
def leave_at_sign_out(request: HttpRequest, **_: object) -> None:
    """The browser is about to become a new guest, who could be matched with its last person."""
    Seeker.objects.filter(Identity.of_request(request).lookup(), code="").delete()


def _locked_places(person: Identity) -> list[Seeker]:
    """The whole queue is locked, so that nobody is matched twice."""
    return [each for each in Seeker.objects.select_for_update().order_by("pk") if person.owns(each)]


def _is_playing(person: Identity, code: str) -> bool:
    """Both seats are theirs, if a guest has signed in to the account that they met."""
    seats = Seat.objects.live().filter(person.lookup(), match__code=code, kind=Seat.Kind.HUMAN)
    return bool(code) and set(seats.values_list("has_left", flat=True)) == {False}


def _give_up(place: Seeker) -> None:
    """A match that they have not begun is called off, and the other keeps a place in the queue."""

    def call_off(change: services.Change) -> None:
        seat = change.snapshot.seat_of(place.identity)
        if seat and change.snapshot.owes_first_bid(seat):
            lifecycle.call_off(change, Match.CalledOff.NO_SHOW)

    if not _is_playing(place.identity, place.code):
        place.delete()
    elif services.change_match(place.code, call_off).news:
        # Nobody meets the other until their waiting page, if it is still open, asks again.
        not_lately = timezone.now() - 2 * STILL_THERE
        Seeker.objects.filter(code=place.code).update(code="", seen_at=not_lately)
        place.delete()


class SeekerHook(AccountHook):
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """A guest's seats become the account's, and the place that leads to one must follow."""
        if (places := Seeker.objects.filter(guest.lookup())).exists():
            writes(places.update)(user=user, guest_digest=None, name=user.get_username())
        return True

    def send_away(self, player: Identity) -> None:
        stop_seeking(Identity(guest_digest=player.guest_digest))

    def delete(self, user_id: int) -> bool:
        writes(Seeker.objects.filter(user=user_id).delete)()
        return True
