"""Working out every rating again from the finished matches.

The long part holds no lock, so play goes on. The lock is taken only to add the matches that ended
meanwhile, and to write what turned out different.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet

from lobby.ratings import skill
from lobby.ratings.models import Rating, RatingChange, owner_of_rating, owner_of_seat
from matches.models import Match, Seat

BATCH = 500
RATED_MATCHES = Match.objects.filter(rated=True, status=Match.Status.FINISHED)
STORED_CHANGE = [f"rating_change__{field}" for field in skill.CHANGE_FIELDS]
SEAT_COLUMNS = ["id", "match_id", "match__ended_at", "place"]
OWNER_COLUMNS = ["user_id", "agent_id", "strategy", "bot_from_round"]


class Report(NamedTuple):
    matches: int
    corrected_ratings: int
    corrected_changes: int


def rebuild() -> Report:
    recount = Recount()
    recount.add(RATED_MATCHES.all())
    with transaction.atomic():
        _hold_up_finishes()
        latecomers = set(RATED_MATCHES.values_list("pk", flat=True)) - recount.match_ids
        recount.add(RATED_MATCHES.filter(pk__in=latecomers))
        return recount.save()


def _hold_up_finishes() -> None:
    # SQLite locked the whole database when the transaction opened.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")


class Recount:
    """Ratings in memory, each starting as a newcomer's."""

    def __init__(self) -> None:
        self.match_ids: set[int] = set()
        self._ratings: dict[int, Rating] = {}
        self._rating_ids = {owner_of_rating(each): each.pk for each in Rating.objects.all()}
        self._strategies = {pk: owner.strategy for owner, pk in self._rating_ids.items()}
        self._corrections: list[RatingChange] = []

    def add(self, matches: QuerySet[Match]) -> None:
        seats = (
            Seat.objects.filter(match__in=matches)
            .order_by("match_id", "number")
            .values_list(*SEAT_COLUMNS, *OWNER_COLUMNS, *STORED_CHANGE, named=True)
        )
        tables = [list(rows) for _, rows in groupby(seats, attrgetter("match_id"))]
        for table in sorted(tables, key=_when_rated):
            self._add_table(table)

    def save(self) -> Report:
        values = attrgetter(*skill.RATING_FIELDS)
        for rating in self._ratings.values():
            skill.fix_at_anchor(rating)
        rebuilt = ((self._rating(stored.pk), stored) for stored in Rating.objects.all())
        wrong = [rating for rating, stored in rebuilt if values(rating) != values(stored)]
        Rating.objects.bulk_update(wrong, skill.RATING_FIELDS, BATCH)
        RatingChange.objects.bulk_create(
            self._corrections,
            BATCH,
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=skill.CHANGE_FIELDS,
        )
        return Report(len(self.match_ids), len(wrong), len(self._corrections))

    def _add_table(self, table: Sequence[Any]) -> None:
        self.match_ids.add(table[0].match_id)
        results = [skill.Result(seat.id, seat.place, self._rating_of(seat)) for seat in table]
        stored = {seat.id: attrgetter(*STORED_CHANGE)(seat) for seat in table}
        methods = (seat.rating_change__method for seat in table)
        method = next(filter(None, methods), RatingChange.Method.ANCHORED)
        self._corrections += [
            change
            for change in skill.rate(results, _when_rated(table), method)
            if attrgetter(*skill.CHANGE_FIELDS)(change) != stored[change.seat_id]
        ]

    def _rating_of(self, seat: Any) -> Rating | None:
        owner = owner_of_seat(*attrgetter(*OWNER_COLUMNS)(seat))
        if owner is None:
            # The player has been deleted. Only the stored change still leads to their rating.
            nameless = seat.rating_change__rating_id
            return self._rating(nameless) if nameless else None
        if owner not in self._rating_ids:
            self._rating_ids[owner] = Rating.objects.get_or_create(**owner.columns())[0].pk
            self._strategies[self._rating_ids[owner]] = owner.strategy
        return self._rating(self._rating_ids[owner])

    def _rating(self, pk: int) -> Rating:
        if pk not in self._ratings:
            self._ratings[pk] = Rating(pk=pk, strategy=self._strategies.get(pk))
        return self._ratings[pk]


def _when_rated(table: Sequence[Any]) -> datetime:
    """As it was the first time, if that is still known, and otherwise when the match ended."""
    times: list[datetime] = [seat.rating_change__rated_at or seat.match__ended_at for seat in table]
    return max(times)
