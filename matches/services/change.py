"""The one way to change a match: alter it in memory, save it, then announce it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connection, models, transaction
from django.db.models import QuerySet
from django.utils import timezone

from matches.game.rules import Game
from matches.models import Event, Match, Move, Seat
from matches.records import clock, recent
from matches.records.snapshot import Snapshot, load, require_code
from matches.refusals import AlreadyStarted, MatchOver, NotStarted, Refusal
from matches.runtime import database
from matches.signals import match_changed, match_ended, seat_left_or_returned

logger = logging.getLogger(__name__)

MILESTONES = {"match_started", "match_finished", "match_abandoned", "admin_acted"}


def change_match(typed_code: str, alter: Callable[["Change"], object]) -> Snapshot:
    """Have `alter` change the match, and return the match as it then stands.

    `alter` may be called twice, first on a copy that proves stale, so it must write nothing but
    the `Change`. Inside a transaction, the match stays locked until that ends.
    """
    return database.on_writer(_change, require_code(typed_code), alter)


def change_seats(seats: QuerySet[Seat], alter: Callable[["Change", Seat], object]) -> None:
    """Alter each of these seats, a match at a time, so that live tables get their turns."""

    def alter_if_still_there(seat_id: int, change: Change) -> None:
        for seat in [seat for seat in change.seats if seat.pk == seat_id]:
            alter(change, seat)

    for code, seat_id in list(seats.order_by("match").values_list("match__code", "pk")):
        change_match(code, partial(alter_if_still_there, seat_id))


def _change(code: str, alter: Callable[["Change"], object]) -> Snapshot:
    if kept := recent.copy_of(code):
        # On a copy that may be stale, neither a refusal nor "nothing to do" proves anything.
        with suppress(Refusal):
            change = Change(kept)
            alter(change)
            if change.save():
                return change.snapshot
    database.insert_held_rows()
    with transaction.atomic():
        change = Change(load_locked(code))
        alter(change)
        change.save()
    return change.snapshot


def load_locked(code: str) -> Snapshot:
    if connection.features.has_select_for_update:
        Match.locked(code=code).exists()
    return load(code)


class Change:
    """A match being altered. It is saved only if an event is logged; each raises the version."""

    def __init__(self, before: Snapshot) -> None:
        self.match = before.match
        self.seats = list(before.seats)
        self.game = before.game
        self._invited = before.invited
        self.now = timezone.now()
        self._events: list[Event] = []
        self._moves: list[Move] = []
        self._was_over = self.match.is_over
        self._loaded = {row: vars(row).copy() for row in (self.match, *self.seats)}

    @property
    def snapshot(self) -> Snapshot:
        news = [event.type for event in self._events]
        return Snapshot(self.match, self.seats, self.game, news, self._invited)

    def require_live(self) -> None:
        if self.match.is_over:
            raise MatchOver

    def require_waiting(self) -> None:
        self.require_live()
        if self.game:
            raise AlreadyStarted

    def require_playing(self) -> Game:
        self.require_live()
        if self.game is None:
            raise NotStarted
        return self.game

    def log(self, event_type: str, **details: Any) -> None:
        self.match.advance(self.now)
        self._events.append(
            Event(
                match_id=self.match.pk,
                seq=self.match.version,
                at=self.now,
                type=event_type,
                details=details,
            )
        )

    def record_move(self, seat: Seat, card: int, *, auto: bool) -> None:
        match = self.match
        self.log("bid_placed", seat=seat.number, round=match.round, auto=auto)
        self._moves.append(
            Move(seat_id=seat.pk, round=match.round, card=card, auto=auto, version=match.version)
        )

    def save(self) -> bool:
        """False if there is nothing to save, or if another change came first."""
        if not self._events:
            return False
        self.match.due_at = clock.next_due(self.match, self.seats, self.game, self.now)
        freed = [row.pk for row in self._loaded if row not in (self.match, *self.seats)]
        altered = [seat for seat in self.seats if not seat.pk or self._altered(seat)]
        has_ended = self.match.is_over and not self._was_over
        # A plain bid is one update, and needs no savepoint to be all or nothing.
        is_plain = not (freed or altered or has_ended)
        if not is_plain:
            database.insert_held_rows()
        with transaction.atomic(savepoint=not is_plain):
            if not self._update_match():
                return False
            if freed:
                Seat.objects.filter(pk__in=freed).delete()
            for seat in altered:
                seat.save(update_fields=self._altered(seat) if seat.pk else None)
            database.insert_with_batch([*self._moves, *self._events])
            snapshot = self.snapshot
            for seat in altered:
                if seat in self._loaded and "has_left" in self._altered(seat):
                    seat_left_or_returned.send(Match, snapshot=snapshot, seat=seat)
            if has_ended:
                match_ended.send(Match, snapshot=snapshot)
            recent.keep(snapshot)
            announce = partial(match_changed.send_robust, Match, snapshot=snapshot)
            transaction.on_commit(partial(announce, events=snapshot.news))
        return True

    def _update_match(self) -> bool:
        """One conditional update both takes the lock and proves that nothing else came first."""
        was = self._loaded[self.match]
        unchanged = {name: was[name] for name in ("id", "version", "changed_at")}
        return database.update_where(Match, self._altered(self.match), unchanged)

    def _altered(self, row: models.Model) -> dict[str, Any]:
        loaded = self._loaded[row]
        return {name: value for name, value in vars(row).items() if value != loaded[name]}


def log_change(snapshot: Snapshot, events: list[str], **_: Any) -> None:
    """The server's log gets codes and numbers, never names or cards."""
    level = logging.DEBUG if MILESTONES.isdisjoint(events) else logging.INFO
    logger.log(level, "%s v%d: %s", snapshot.match.code, snapshot.match.version, ", ".join(events))
