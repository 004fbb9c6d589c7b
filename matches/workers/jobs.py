"""Work that outlasts a request. A job is a row, which any sweeper may take, so a crash loses none.

A task does a short batch, and says whether the job is done. If not, the job goes to the back of the
queue. It must be safe to repeat, even by two processes at once.
"""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from matches.models import Job
from matches.runtime.database import OUTAGES, borrowed_connection, writes
from matches.workers import steps

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=10)
"""A job that fails, or whose process dies, is taken again after this long."""
HEAD_START = timedelta(minutes=1)
"""For a job that somebody waits for. It has a limit, so that no crowd starves the rest."""

_tasks: dict[str, "Task"] = {}
_running: set[int] = set()


@dataclass(frozen=True)
class Task:
    name: str
    work: Callable[..., bool]

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(task=self.name)

    def waiting(self) -> int:
        return _unclaimed().filter(task=self.name).count()

    def enqueue(self, key: str, *, is_awaited: bool = False, **arguments: Any) -> None:
        """A key that has a job already gets no other."""
        place = timezone.now() - (HEAD_START if is_awaited else timedelta())
        stored = self.jobs().filter(key=key)
        if not stored.exists():
            job = Job(task=self.name, key=key, arguments=arguments, queued_at=place)
            writes(Job.objects.bulk_create)([job], ignore_conflicts=True)
        elif is_awaited and (behind := stored.filter(queued_at__gt=place)).exists():
            writes(behind.update)(queued_at=place)

    def run_all(self) -> None:
        """A step for a task that should have a thread of its own, besides its turns."""
        in_turn = self.jobs().order_by("queued_at", "pk")
        while not steps.is_stopping() and (job := (in_turn & _unclaimed()).first()):
            if claim(job):
                _run(job)

    def begin(self, key: str, **arguments: Any) -> None:
        """Enqueue it, and do its first batch at once. For most jobs that is all of it."""
        self.enqueue(key, **arguments)
        if self.work(key, **arguments):
            writes(self.jobs().filter(key=key, arguments=arguments).delete)()


def task(name: str) -> Callable[[Callable[..., bool]], Task]:
    """Its jobs are stored under `name`. Import its module while the apps load."""
    return lambda work: _tasks.setdefault(name, Task(name, work))


def run_all() -> None:
    """A sweeper's step. Tasks take turns, so that no run of reviews holds up a deletion."""
    while waiting := _next_of_each_task():
        for job in waiting:
            if steps.is_stopping():
                return
            if claim(job):
                _run(job)


def _next_of_each_task() -> list[Job]:
    first: dict[str, Job] = {}
    for job in _unclaimed().order_by("queued_at", "pk"):
        first.setdefault(job.task, job)
    return list(first.values())


@writes
def claim(job: Job) -> bool:
    """Of the processes that ask together, one gets it."""
    now = timezone.now()
    return bool(_unclaimed().filter(pk=job.pk).update(claimed_at=now, queued_at=now))


def renew_claims() -> None:
    """A sweeper's step."""
    if running := list(_running):
        held = Job.objects.filter(pk__in=running, claimed_at__isnull=False)
        writes(held.update)(claimed_at=timezone.now())


def _run(job: Job) -> None:
    stored = Job.objects.filter(pk=job.pk)
    _running.add(job.pk)
    try:
        with borrowed_connection():
            is_done = _tasks[job.task].work(job.key, **job.arguments)
    except (*OUTAGES, BrokenExecutor) as error:
        logger.warning("The job %s was interrupted: %r", job, error)
    except Exception:
        logger.exception("The job %s failed.", job)
    else:
        writes(stored.delete)() if is_done else writes(stored.update)(claimed_at=None)
    finally:
        _running.discard(job.pk)


def _unclaimed() -> QuerySet[Job]:
    now = timezone.now()
    # Bounded on both sides, in case the time has moved back.
    return Job.objects.exclude(claimed_at__range=(now - CLAIM, now + CLAIM))
