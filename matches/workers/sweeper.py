"""The turn clock's engine: a loop round one step, `sweep`. Any number may run at once."""

import logging
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from matches import services
from matches.models import Heartbeat, Match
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


def sweep() -> int:
    """Play every overdue seat and expire idle tables. Returns how many matches were due."""
    due = _due_by(timezone.now()).order_by("due_at")
    codes = list(due.values_list("code", flat=True))
    for code in _locked_since.keys() - codes:
        del _locked_since[code]
    for code in codes:
        try:
            with row_locks.impatiently():
                _sweep_match(code)
            _locked_since.pop(code, None)
        except row_locks.RowLocked:
            _locked_since.setdefault(code, timezone.now())
    return len(codes)


def _sweep_match(code: str) -> None:
    try:
        if code in _locked_since and timezone.now() - _locked_since[code] > LONG_LOCK:
            services.restart_clock(code)
            logger.warning("Match %s was locked for a while, and gets a fresh clock.", code)
        # A bot is overdue only if the process that was thinking for it died.
        house.take_turns(services.play_overdue(code))
    except database.OUTAGES:
        raise
    except Exception:
        logger.exception("Match %s cannot be swept, and is set aside for a while.", code)
        _set_aside(code)


def run(stop: threading.Event) -> None:
    """Sweep until `stop` is set, outlasting any failure."""
    steps.run(stop)
    last_beat = timezone.now() - BEAT
    interrupted = False
    while not stop.is_set():
        try:
            with database.borrowed_connection():
                if interrupted:
                    restart_unswept_clocks()
                if abs(timezone.now() - last_beat) >= BEAT:
                    last_beat = timezone.now()
                    _beat()
                sweep()
            interrupted = False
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
    codes = list(playing.values_list("code", flat=True))
    for code in codes:
        try:
            with suppress(row_locks.RowLocked), row_locks.impatiently():
                services.restart_clock(code)
        except database.OUTAGES:
            raise
        except Exception:
            logger.exception("The clock of match %s cannot be restarted.", code)
    logger.info("Matches in play that got a fresh clock: %d.", len(codes))


def is_late() -> bool:
    return _due_by(timezone.now() - LATE).exists()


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


def _beat() -> None:
    # An idle server leaves its disk alone.
    if Match.objects.filter(status=Match.Status.PLAYING).exists():
        with suppress(row_locks.RowLocked), row_locks.impatiently():
            _store_heartbeat()


@database.writes
def _store_heartbeat() -> None:
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


@database.writes
def _set_aside(code: str) -> None:
    Match.objects.live().filter(code=code).update(due_at=timezone.now() + SET_ASIDE)
