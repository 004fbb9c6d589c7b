"""One change to one match: lock it, alter it in memory, save it, then announce it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from matches import clock, database
from matches.game.rules import Game
from matches.models import Event, Match, Move, Seat
from matches.refusals import AlreadyStarted, MatchOver, NotStarted, Refusal
from matches.services import recent
from matches.signals import match_changed, match_finished
from matches.snapshot import Snapshot, load, require_code


class Change:
    """A match being altered. It is saved only if an event is logged; each raises the version."""

    def __init__(self, before: Snapshot) -> None:
        self.match = before.match
        self.seats = list(before.seats)
        self.game = before.game
        self.now = timezone.now()
        self._events: list[Event] = []
        self._moves: list[Move] = []
        self._was_over = self.match.is_over
        self._loaded = {row: vars(row).copy() for row in (self.match, *self.seats)}

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.match, self.seats, self.game)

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
        self.match.version += 1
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

    def save(self) -> None:
        if not self._events:
            return
        self._stamp()
        for row in (self.match, *self.seats):
            row.save(update_fields=self._altered(row) if row.pk else None)
        Move.objects.bulk_create(self._moves)
        Event.objects.bulk_create(self._events)
        if self.match.status == Match.Status.FINISHED and not self._was_over:
            match_finished.send(Match, snapshot=self.snapshot)
        self._publish()

    def save_unless_overtaken(self) -> bool:
        """Save an unlocked change that alters only the match's own row, as most bids do.

        One conditional update both takes the lock and proves that nothing else came first.
        """
        if not self._events or self.match.is_over or any(map(self._altered, self.seats)):
            return False
        self._stamp()
        was = self._loaded[self.match]
        row = Match.objects.filter(
            pk=was["id"], version=was["version"], changed_at=was["changed_at"]
        )
        with transaction.atomic(savepoint=False):
            if not row.update(**self._altered(self.match)):
                return False
            database.insert_with_batch([*self._moves, *self._events])
            self._publish()
        return True

    def _stamp(self) -> None:
        self.match.changed_at = self.now
        self.match.due_at = clock.next_due(self.match, self.seats, self.game, self.now)

    def _altered(self, row: models.Model) -> dict[str, Any]:
        loaded = self._loaded[row]
        return {name: value for name, value in vars(row).items() if value != loaded[name]}

    def _publish(self) -> None:
        snapshot, events = self.snapshot, [event.type for event in self._events]
        recent.keep(snapshot)
        announce = partial(match_changed.send_robust, Match, snapshot=snapshot, events=events)
        transaction.on_commit(announce)


@contextmanager
def changing(typed_code: str) -> Iterator[Change]:
    code = require_code(typed_code)
    with transaction.atomic():
        if connection.features.has_select_for_update:
            # SQLite has no row locks, and locked the whole database when the transaction opened.
            Match.objects.select_for_update(no_key=True).filter(code=code).exists()
        change = Change(load(code))
        yield change
        change.save()


def try_on_recent(typed_code: str, alter: Callable[[Change], None]) -> Snapshot | None:
    """A short cut for bids, which reads nothing. None means that `changing` must decide."""
    if kept := recent.copy_of(require_code(typed_code)):
        change = Change(kept)
        # A refusal proves nothing here, since the copy may be out of date.
        with suppress(Refusal):
            alter(change)
            if change.save_unless_overtaken():
                return change.snapshot
    return None
