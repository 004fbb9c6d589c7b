"""The matches that this process wrote last, kept to save reading them back for the next bid.

Reading a match costs more than writing a bid. A change to a kept snapshot is saved only if the row
still has the same version and the same instant of change, so one that another process has
overtaken, or that was rolled back, is never believed.
"""

import threading
from copy import copy
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.utils import timezone

from matches.models.base import Versioned
from matches.records.snapshot import Snapshot

T = TypeVar("T")

CAPACITY = 1_000
# Only a brisk match gains from a copy. A quiet one is read again, with any repair to its rows.
LIFE = timedelta(seconds=30)


class Kept(Generic[T]):
    """By code, what was worked out from a versioned row. The oldest go first."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._kept: dict[str, tuple[int, datetime, T]] = {}
        self._lock = threading.Lock()

    def keep(self, row: Versioned, value: T) -> None:
        with self._lock:
            self._kept.pop(row.code, None)
            self._kept[row.code] = row.version, row.changed_at, value
            if len(self._kept) > self._capacity:
                del self._kept[next(iter(self._kept))]

    def forget(self, code: str) -> None:
        with self._lock:
            self._kept.pop(code, None)

    def latest(self, code: str) -> T | None:
        """It may be stale."""
        return kept[2] if (kept := self._kept.get(code)) else None

    def as_of(self, code: str, version: int, changed_at: datetime) -> T | None:
        """For a row that has just been read. The instant tells a version that was rolled back."""
        kept = self._kept.get(code)
        return kept[2] if kept and kept[:2] == (version, changed_at) else None


matches = Kept[Snapshot](CAPACITY)


def keep(snapshot: Snapshot) -> None:
    # A waiting rematch shows another match's seats, whose changes its version does not tell.
    if snapshot.is_over or (snapshot.invited and not snapshot.game):
        matches.forget(snapshot.match.code)
    else:
        matches.keep(snapshot.match, snapshot)


def copy_of(code: str) -> Snapshot | None:
    """A copy, since other threads may be showing the kept one."""
    kept = matches.latest(code)
    if kept is None or timezone.now() - kept.match.changed_at > LIFE:
        return None
    match, seats = copy(kept.match), [copy(seat) for seat in kept.seats]
    for seat in seats:
        seat.match = match
    return Snapshot(match, seats, kept.game, invited=kept.invited)
