"""Work that other apps give the sweeper. It runs beside the turn clock, and never holds that up."""

import logging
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
    due: float = 0


_steps: list[Step] = []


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


def _repeat(step: Step, stop: threading.Event) -> None:
    while not stop.wait(max(PAUSE.total_seconds(), step.due - time.time())):
        _run_if_due(step)


def _run_if_due(step: Step) -> None:
    """A step that fails is set aside for a while."""
    if step.due > time.time():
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
    step.due = time.time() + rest.total_seconds()
