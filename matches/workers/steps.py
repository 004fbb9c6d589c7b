"""Work that other apps give the sweeper. It runs beside the turn clock, and never holds that up."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from matches.runtime import database

logger = logging.getLogger(__name__)

PAUSE = timedelta(milliseconds=200)
SET_ASIDE = timedelta(seconds=30)


@dataclass
class Step:
    work: Callable[[], object]
    every: timedelta
    ran_at: float = -math.inf
    rest: float = 0

    @property
    def seconds_left(self) -> float:
        """None are, if the time has moved back since it ran."""
        elapsed = time.time() - self.ran_at
        return self.rest - elapsed if 0 <= elapsed < self.rest else 0


_steps: list[Step] = []
_thread = threading.local()


def add(work: Callable[[], object], *, every: timedelta) -> None:
    """Call it while the apps load. Several processes may run a step at the same time."""
    _steps.append(Step(work, every))


def run_due() -> None:
    for step in _steps:
        _run_if_due(step)


def run(stop: threading.Event) -> None:
    """Starts a thread for each step, so that a slow one delays no other."""
    for step in _steps:
        threading.Thread(target=_repeat, args=[step, stop], name="step", daemon=True).start()


def is_stopping() -> bool:
    """For a step that has more to do."""
    return hasattr(_thread, "stop") and _thread.stop.is_set()


def _repeat(step: Step, stop: threading.Event) -> None:
    _thread.stop = stop
    while not stop.wait(max(PAUSE.total_seconds(), step.seconds_left)):
        _run_if_due(step)


def _run_if_due(step: Step) -> None:
    """A step that fails is set aside for a while."""
    if step.seconds_left:
        return
    rest = step.every
    try:
        with database.borrowed_connection():
            step.work()
    except database.OUTAGES:
        pass  # The turn clock reports an outage, once for everybody.
    except Exception:
        logger.exception("The step %r failed, and is set aside for a while.", step.work)
        rest = max(rest, SET_ASIDE)
    step.ran_at, step.rest = time.time(), rest.total_seconds()
