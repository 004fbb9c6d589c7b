"""One change to one match: lock it, alter it in memory, save it, then announce it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import models, transaction
from django.utils import timezone

from matches import clock
from matches.game.rules import Game
from matches.models import Event, Match, Move, Seat
from matches.refusals import AlreadyStarted, MatchOver, NotStarted
from matches.services import recent
from matches.signals import match_changed, match_finished
from matches.snapshot import Snapshot, load, require_code


class Change:
    """A locked match. Nothing is saved unless an event is logged, and each raises the version."""

    def __init__(self, locked: Snapshot) -> None:
        self.match = locked.match
        self.seats = list(locked.seats)
        self.game = locked.game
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
                match=self.match,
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
            Move(seat=seat, round=match.round, card=card, auto=auto, version=match.version)
        )

    def save(self) -> None:
        if not self._events:
            return
        self.match.changed_at = self.now
        self.match.due_at = clock.next_due(self.match, self.seats, self.game, self.now)
        for row in (self.match, *self.seats):
            self._save_row(row)
        Move.objects.bulk_create(self._moves)
        Event.objects.bulk_create(self._events)

        snapshot = self.snapshot
        recent.keep(snapshot)
        if self.match.status == Match.Status.FINISHED and not self._was_over:
            match_finished.send(Match, snapshot=snapshot)
        events = [event.type for event in self._events]
        announce = partial(match_changed.send_robust, Match, snapshot=snapshot, events=events)
        transaction.on_commit(announce)

    def _save_row(self, row: models.Model) -> None:
        if row.pk is None:
            row.save()
            return
        loaded = self._loaded[row]
        changed = [name for name, value in vars(row).items() if value != loaded[name]]
        row.save(update_fields=changed)


@contextmanager
def changing(typed_code: str, *, reuse_recent: bool = False) -> Iterator[Change]:
    """Bids are frequent enough to `reuse_recent`; all else reads the match afresh."""
    code = require_code(typed_code)
    with transaction.atomic():
        # SQLite has no row locks, and locked the whole database when the transaction opened.
        locked = Match.objects.select_for_update(no_key=True).filter(code=code)
        stamps = list(locked.values_list("version", "changed_at"))
        kept = recent.copy_of(code, *stamps[0]) if stamps and reuse_recent else None
        change = Change(kept or load(code))
        yield change
        change.save()
