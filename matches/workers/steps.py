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
    """Steps take turns, so each should be brief. Several processes may run one at the same time."""
    _steps.append(Step(work, every))


def run_due() -> None:
    """A step that fails is set aside for a while, and the others go on."""
    for step in _steps:
        if step.due > time.time():
            continue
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


def run(stop: threading.Event) -> None:
    while not stop.wait(PAUSE.total_seconds()):
        run_due()
