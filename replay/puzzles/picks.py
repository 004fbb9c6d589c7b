"""The cards that a reader has picked in the book's puzzles, and what follows from them."""

from datetime import date, timedelta
from itertools import count
from typing import Any, NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Count, F, Max, Q, QuerySet
from django.utils import timezone

from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.runtime.database import writes
from replay.models import PuzzlePick
from replay.puzzles import streaks
from replay.puzzles.daily import NUMBERS

COLUMNS = ("day", "number", "card", "is_right", "picked_at")
OFFERED_FOR = timedelta(days=7)
"""An unfinished set."""
EXTRAS_BEGIN = timedelta(days=365)
"""So far back, they spoil no day that a player is likely to open."""
PICKS_WEIGHED = 50


class DayScore(NamedTuple):
    day: date
    answered: int = 0
    right: int = 0

    @property
    def is_finished(self) -> bool:
        return self.answered == len(NUMBERS)


def picks_on(day: date, player: Identity) -> dict[int, PuzzlePick]:
    """By the puzzle's number."""
    return {pick.number: pick for pick in _picks_of(player).filter(day=day)}


def has_any(player: Identity) -> bool:
    return _picks_of(player).exists()


@writes
def save_pick(player: Identity, day: date, number: int, card: int, is_right: bool) -> None:
    """The first pick stands, so a second tap changes nothing."""
    owner = player.as_owner().columns()
    pick = PuzzlePick(**owner, day=day, number=number, card=card, is_right=is_right)
    pick.picked_at = timezone.now()
    PuzzlePick.objects.bulk_create([pick], ignore_conflicts=True)


def streak(player: Identity, calendar: streaks.Calendar) -> int:
    by_day = _picks_of(player).values("day").annotate(picks=Count("pk"), at=Max("picked_at"))
    finished = by_day.filter(picks=len(NUMBERS)).values_list("day", "at")
    return streaks.streak(dict(finished), calendar)


def scores(player: Identity, first: date, last: date) -> list[DayScore]:
    """For every day from the last back to the first."""
    by_day = _picks_of(player).filter(day__range=(first, last)).values_list("day")
    rows = by_day.annotate(answered=Count("pk"), right=Count("pk", filter=Q(is_right=True)))
    found = {row[0]: DayScore(*row) for row in rows}
    days = (last - timedelta(ago) for ago in range((last - first).days + 1))
    return [found.get(day, DayScore(day)) for day in days]


def unfinished(player: Identity, calendar: streaks.Calendar, besides: date) -> DayScore | None:
    """The latest recent set that was begun and left."""
    recent = scores(player, calendar.today - OFFERED_FOR, calendar.last_open_day)
    begun = (each for each in recent if each.answered and each.day != besides)
    return next((each for each in begun if not each.is_finished), None)


def next_extra(player: Identity, today: date) -> tuple[date, int]:
    """An old puzzle that they have not answered. It stays the same until they do.

    Each right answer leads a level up, and each wrong one a level down.
    """
    latest = _picks_of(player).order_by(F("picked_at").desc(nulls_last=True), "-pk")
    number = NUMBERS[0]
    for is_right in reversed(latest.values_list("is_right", flat=True)[:PICKS_WEIGHED]):
        number = min(number + 1, NUMBERS[-1]) if is_right else max(number - 1, NUMBERS[0])
    answered = set(_picks_of(player).filter(number=number).values_list("day", flat=True))
    days = (today - EXTRAS_BEGIN - timedelta(ago) for ago in count())
    return next(day for day in days if day not in answered), number


class PickHook(AccountHook):
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """A guest's streak follows them into an account. Its own picks come first."""
        if has_any(guest):
            _hand_over(guest, user.pk)
        return True

    def delete(self, user_id: int) -> bool:
        writes(PuzzlePick.objects.filter(user=user_id).delete)()
        return True

    def forget_guest(self, guest: Identity) -> None:
        writes(_picks_of(guest).delete)()

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        own = PuzzlePick.objects.filter(user=user.pk)
        return {"puzzle_picks": list(own.values(*COLUMNS))}


@writes
def _hand_over(guest: Identity, user_id: int) -> None:
    rows = _picks_of(guest).values(*COLUMNS)
    copies = [PuzzlePick(user_id=user_id, **row) for row in rows]
    PuzzlePick.objects.bulk_create(copies, ignore_conflicts=True)
    _picks_of(guest).delete()


def _picks_of(player: Identity) -> QuerySet[PuzzlePick]:
    return PuzzlePick.objects.filter(player.as_owner().lookup())
