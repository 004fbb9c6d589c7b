"""A review's estimates, which a job works out once.

Those that a reader waits for have both of the worker's processes. The rest have one, and only when
no reader's review is in the queue. This module is also the `GRADER` that tournaments use.
"""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from matches.game.grades import Grade
from matches.models import Match
from matches.records.snapshot import load
from matches.refusals import NoSuchMatch
from matches.runtime.database import release_connection, writes
from matches.workers import jobs
from replay import worker
from replay.models import Analysis
from replay.review.estimates import Estimates, estimate

# A match that finds the queue full loses nothing, since its page goes on asking.
LONGEST_QUEUE = 64
PATIENCE_SECONDS = 4
RECHECK_SECONDS = 1
"""Another server's process may be the one that does the work."""

_one_was_stored = threading.Condition()


def stored(code: str) -> Estimates | None:
    found = Analysis.objects.filter(match__code=code).values_list("estimates", flat=True)
    estimates: Estimates | None = found.first()
    return estimates


def ask_for(code: str) -> None:
    """For a reader who is waiting for the review of a match that is over."""
    if analyse.waiting() < LONGEST_QUEUE:
        analyse.enqueue(code, is_awaited=True)


def wait_for(code: str) -> Estimates | None:
    """Those of a match that is over, if they come soon. Otherwise the page asks again."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    if (estimates := stored(code)) is None:
        ask_for(code)
    while estimates is None and (left := give_up - time.monotonic()) > 0:
        release_connection()
        with _one_was_stored:
            _one_was_stored.wait(min(left, RECHECK_SECONDS))
        estimates = stored(code)
    return estimates


def ask_later(asker: str, codes: Sequence[str]) -> int:
    """Have these worked out in turn, at leisure. Returns how many are still to do.

    An asker has one job at a time, so its next request counts only once that is done.
    """
    if lacking := _lacking(codes):
        analyse_later.enqueue(asker, codes=lacking)
    return len(lacking)


def work_through(codes: Sequence[str], until: float) -> None:
    """In this thread, until that `time.monotonic()`. It starts at the end that a job does last."""
    for code in reversed(_lacking(codes)):
        if time.monotonic() >= until:
            return
        with suppress(BrokenExecutor):  # A job will do that one.
            _work_out(code)


def grades_of(codes: Sequence[str]) -> dict[str, list[list[Grade]]]:
    """By code, round and seat, for those that have been worked out."""
    found = Analysis.objects.filter(match__code__in=codes).values_list("match__code", "estimates")
    return {code: estimates["grades"] for code, estimates in found}


@jobs.task("analyse a match")
def analyse(code: str) -> bool:
    _work_out(code)
    return True


@jobs.task("analyse matches at leisure")
def analyse_later(asker: str, codes: list[str]) -> bool:
    if analyse.waiting():
        return False
    lacking = _lacking(codes)
    if lacking:
        _work_out(lacking[0])
    return len(lacking) <= 1


def _lacking(codes: Sequence[str]) -> list[str]:
    """In their order. A match can be analysed once it is over, if a round of it was played."""
    matches = Match.objects.filter(code__in=codes, ended_at__isnull=False, round__gt=1)
    found = set(matches.filter(analysis=None).values_list("code", flat=True))
    return [code for code in codes if code in found]


def _work_out(code: str) -> None:
    try:
        snapshot = load(code)
    except NoSuchMatch:
        return  # It has been pruned.
    if not Analysis.objects.filter(match=snapshot.match).exists():
        release_connection()
        estimates = worker.pool.submit(estimate, snapshot.state(None)).result()
        analysis = Analysis(match=snapshot.match, estimates=estimates)
        writes(Analysis.objects.bulk_create)([analysis], ignore_conflicts=True)
    with _one_was_stored:
        _one_was_stored.notify_all()
