"""The cards that a reader has picked in the daily puzzles, and their streak."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Count, QuerySet

from matches.identity.hooks import AccountHook
from matches.identity.players import Identity
from matches.runtime.database import writes
from replay.models import PuzzlePick
from replay.puzzles.daily import LEVELS

COLUMNS = ("day", "number", "card", "is_right")


def picks_on(day: date, player: Identity) -> dict[int, PuzzlePick]:
    """By the puzzle's number."""
    return {pick.number: pick for pick in _picks_of(player).filter(day=day)}


@writes
def save_pick(player: Identity, day: date, number: int, card: int, is_right: bool) -> None:
    """The first pick stands, so a second tap changes nothing."""
    owner = player.as_owner().columns()
    pick = PuzzlePick(**owner, day=day, number=number, card=card, is_right=is_right)
    PuzzlePick.objects.bulk_create([pick], ignore_conflicts=True)


def streak(player: Identity, today: date) -> int:
    """The days in a row with every puzzle answered. Today does not break it until it is over."""
    by_day = _picks_of(player).values("day").annotate(picks=Count("pk"))
    done = set(by_day.filter(picks=len(LEVELS)).values_list("day", flat=True))
    latest, days = today if today in done else today - timedelta(1), 0
    while latest - timedelta(days) in done:
        days += 1
    return days


class PickHook(AccountHook):
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """A guest's streak follows them into an account. Its own picks come first."""
        if _picks_of(guest).exists():
            _hand_over(guest, user.pk)
        return True

    def delete(self, user_id: int) -> bool:
        writes(PuzzlePick.objects.filter(user=user_id).delete)()
        return True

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
