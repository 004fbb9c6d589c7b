"""The cards that a visitor has picked in the daily puzzles, and their streak."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest

from matches.identity.players import Identity
from matches.runtime.database import writes
from replay.models import PuzzlePick
from replay.puzzles.daily import LEVELS


def picks_on(day: date, player: Identity) -> dict[int, PuzzlePick]:
    """By the puzzle's number."""
    return {pick.number: pick for pick in _picks_of(player).filter(day=day)}


@writes
def save_pick(player: Identity, day: date, number: int, card: int, is_right: bool) -> None:
    """The first pick stands, so a second tap changes nothing."""
    holder = player.lasting().columns()
    pick = PuzzlePick(**holder, day=day, number=number, card=card, is_right=is_right)
    PuzzlePick.objects.bulk_create([pick], ignore_conflicts=True)


def streak(player: Identity, today: date) -> int:
    """The days in a row with every puzzle answered. Today does not break it until it is over."""
    by_day = _picks_of(player).values("day").annotate(picks=Count("pk"))
    done = set(by_day.filter(picks=len(LEVELS)).values_list("day", flat=True))
    latest, days = today if today in done else today - timedelta(1), 0
    while latest - timedelta(days) in done:
        days += 1
    return days


def keep_guest_picks(request: HttpRequest, user: Any, **_: Any) -> None:
    """A guest's streak follows them into an account. Its own picks come first."""
    guest = Identity.of_browser(request.COOKIES, None)
    if _picks_of(guest).exists():
        _hand_over(guest, user.pk)


@writes
def _hand_over(guest: Identity, user_id: int) -> None:
    rows = _picks_of(guest).values("day", "number", "card", "is_right")
    copies = [PuzzlePick(user_id=user_id, **row) for row in rows]
    PuzzlePick.objects.bulk_create(copies, ignore_conflicts=True)
    _picks_of(guest).delete()


def _picks_of(player: Identity) -> QuerySet[PuzzlePick]:
    return PuzzlePick.objects.filter(player.lasting().lookup())
