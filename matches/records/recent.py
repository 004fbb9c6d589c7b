"""The matches that this process wrote last, kept to save reading them back for the next bid.

Reading a match costs more than writing a bid. A change to a kept snapshot is saved only if the row
still has the same version and the same instant of change, so one that another process has
overtaken, or that was rolled back, is never believed.
"""

import threading
from copy import copy
from datetime import datetime, timedelta

from django.utils import timezone

from matches.records.snapshot import Snapshot

CAPACITY = 1_000
# Only a brisk match gains from a copy. A quiet one is read again, with any repair to its rows.
LIFE = timedelta(seconds=30)

_snapshots: dict[str, Snapshot] = {}
_lock = threading.Lock()


def keep(snapshot: Snapshot) -> None:
    with _lock:
        _snapshots.pop(snapshot.match.code, None)
        # A waiting rematch shows another match's seats, whose changes its version does not tell.
        is_inviting = snapshot.invited and not snapshot.game
        if not (snapshot.match.is_over or is_inviting):
            _snapshots[snapshot.match.code] = snapshot
        if len(_snapshots) > CAPACITY:
            del _snapshots[next(iter(_snapshots))]


def copy_of(code: str) -> Snapshot | None:
    """A copy, since other threads may be showing the kept one."""
    kept = _snapshots.get(code)
    if kept is None or timezone.now() - kept.match.changed_at > LIFE:
        return None
    match, seats = copy(kept.match), [copy(seat) for seat in kept.seats]
    for seat in seats:
        seat.match = match
    return Snapshot(match, seats, kept.game, invited=kept.invited)


def as_of(code: str, changed_at: datetime | None) -> Snapshot | None:
    """A match whose instant of change has just been read, if this process holds it already."""
    kept = _snapshots.get(code)
    return kept if kept and kept.match.changed_at == changed_at else None
