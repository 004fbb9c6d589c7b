"""The turn clock's engine: a loop round `sweep`. Any number may run at once."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches import services
from matches.models import Heartbeat, Match
from matches.records import clock
from matches.runtime import database, row_locks
from matches.workers import house, steps

logger = logging.getLogger(__name__)

PAUSE = timedelta(milliseconds=100)
BEAT = timedelta(seconds=1)
# With no heartbeat for this long, nothing is sweeping.
SILENCE = timedelta(seconds=2.5)
SET_ASIDE = timedelta(seconds=30)
LATE = timedelta(seconds=10)
# Nobody could bid in a match that was locked for this long.
LONG_LOCK = timedelta(seconds=2)

_locked_since: dict[str, datetime] = {}


class Stalled(Exception):
    """The process was stopped, or the time moved forward. Nobody could bid meanwhile."""


class Watch:
    """The time, for a loop that reads it many times a second."""

    def __init__(self) -> None:
        self._read_at = timezone.now()

    def now(self) -> datetime:
        before, self._read_at = self._read_at, timezone.now()
        if (gap := self._read_at - before) > SILENCE:
            raise Stalled(f"{gap.total_seconds():.0f} s")
        return self._read_at


def sweep(now: Callable[[], datetime] = timezone.now) -> int:
    """Play every overdue seat and expire idle tables. Returns how many matches were due."""
    due = _due_by(now()).order_by("due_at")
    codes = list(due.values_list("code", flat=True))
    for code in _locked_since.keys() - codes:
        del _locked_since[code]
    for code in codes:
        try:
            with row_locks.short_lock_timeout():
                _sweep_match(code, now())
            _locked_since.pop(code, None)
        except row_locks.RowLocked:
            _locked_since.setdefault(code, timezone.now())
    return len(codes)


def _sweep_match(code: str, now: datetime) -> None:
    try:
        if code in _locked_since and timezone.now() - _locked_since[code] > LONG_LOCK:
            services.restart_clock(code)
            logger.warning("Match %s was locked for a while, and gets a fresh clock.", code)
        # A bot is overdue only if the process that was thinking for it died.
        house.take_turns(services.play_overdue(code, now))
    except database.OUTAGES:
        raise
    except Exception:
        logger.exception("Match %s cannot be swept, and is set aside for a while.", code)
        _set_aside(code)


def run(stop: threading.Event) -> None:
    """Sweep until `stop` is set, outlasting any failure."""
    steps.run(stop)
    last_beat = timezone.now() - BEAT
    watch, interrupted = Watch(), False
    while not stop.is_set():
        try:
            with database.borrowed_connection():
                if interrupted:
                    restart_unswept_clocks()
                    watch, interrupted = Watch(), False
                if abs((now := watch.now()) - last_beat) >= BEAT:
                    last_beat = now
                    _beat(now)
                sweep(watch.now)
        except Stalled as gap:
            logger.warning("The server was paused, or its time moved forward, by %s.", gap)
            interrupted = True
        except database.OUTAGES as error:
            logger.warning("The sweeper cannot reach the database: %s", error)
            interrupted = True
            stop.wait(BEAT.total_seconds())
        except Exception:
            logger.exception("A sweep failed.")
            stop.wait(BEAT.total_seconds())
        stop.wait(PAUSE.total_seconds())


def restart_unswept_clocks() -> None:
    """If nothing has been sweeping, nobody could bid either: give open rounds a fresh clock."""
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    if not playing.exists() or _another_sweeper_runs():
        return
    _restart_clocks(playing)


def restart_clocks_from_the_future() -> None:
    """A sweeper's step. When the time moves back, every deadline is that much further off."""
    now = timezone.now()
    if (playing := _from_the_future(now)).exists():
        logger.warning("The server's time has moved back.")
        _restart_clocks(playing)
    waiting = Match.objects.filter(status=Match.Status.WAITING, changed_at__gt=now + SILENCE)
    if waiting.exists():
        database.writes(waiting.update)(changed_at=now, due_at=now + clock.IDLE_TABLE_LIFE)


def _restart_clocks(matches: QuerySet[Match]) -> None:
    codes = list(matches.values_list("code", flat=True))
    for code in codes:
        try:
            with suppress(row_locks.RowLocked), row_locks.short_lock_timeout():
                services.restart_clock(code)
        except database.OUTAGES:
            raise
        except Exception:
            logger.exception("The clock of match %s cannot be restarted.", code)
    logger.info("Matches in play that got a fresh clock: %d.", len(codes))


def is_late() -> bool:
    now = timezone.now()
    return _due_by(now - LATE).exists() or _from_the_future(now + LATE).exists()


def _from_the_future(now: datetime) -> QuerySet[Match]:
    later = now + SILENCE
    # The first round's clock is rightly ahead while it has a head start.
    is_ahead = Q(started_at__gt=later) | Q(round__gt=1, clock_started_at__gt=later)
    return Match.objects.filter(is_ahead | Q(changed_at__gt=later), status=Match.Status.PLAYING)


def _due_by(moment: datetime) -> QuerySet[Match]:
    """A bot that waits in this process's queue bids no sooner for a sweep."""
    return Match.objects.filter(due_at__lte=moment).exclude(code__in=house.only_bots_due(moment))


def _last_heartbeat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def _another_sweeper_runs() -> bool:
    """A recent beat may have been a stopping server's last, so wait to hear the next."""
    heard = _last_heartbeat()
    if heard is None:
        return False
    give_up = min(heard, timezone.now()) + SILENCE
    while timezone.now() < give_up:
        time.sleep(PAUSE.total_seconds())
        if _last_heartbeat() != heard:
            return True
    return False


def _beat(now: datetime) -> None:
    # An idle server leaves its disk alone.
    if Match.objects.filter(status=Match.Status.PLAYING).exists():
        with suppress(row_locks.RowLocked), row_locks.short_lock_timeout():
            _store_heartbeat(now)


@database.writes
def _store_heartbeat(now: datetime) -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})


@database.writes
def _set_aside(code: str) -> None:
    Match.objects.live().filter(code=code).update(due_at=timezone.now() + SET_ASIDE)
