"""A review's estimates, which a job works out once. No request waits for them."""

from matches.records.snapshot import Snapshot, load
from matches.refusals import NoSuchMatch
from matches.runtime.database import writes
from matches.workers import jobs
from replay import worker
from replay.models import Analysis
from replay.review.estimates import Estimates, estimate

# A match that finds the queue full loses nothing, since its page goes on asking.
LONGEST_QUEUE = 32
LONGEST_QUEUE_UNAWAITED = 8


def estimates_for(snapshot: Snapshot, *, is_awaited: bool = True) -> Estimates | None:
    """Those of a match that is over; or None, having asked for them."""
    stored = Analysis.objects.filter(match=snapshot.match).values_list("estimates", flat=True)
    estimates: Estimates | None = stored.first()
    room = LONGEST_QUEUE if is_awaited else LONGEST_QUEUE_UNAWAITED
    if estimates is None and analyse.waiting() < room:
        analyse.enqueue(snapshot.match.code, is_awaited=is_awaited)
    return estimates


@jobs.task("analyse a match")
def analyse(code: str) -> bool:
    try:
        snapshot = load(code)
    except NoSuchMatch:
        return True  # It has been pruned.
    if not Analysis.objects.filter(match=snapshot.match).exists():
        estimates = worker.pool.submit(estimate, snapshot.state(None)).result()
        analysis = Analysis(match=snapshot.match, estimates=estimates)
        writes(Analysis.objects.bulk_create)([analysis], ignore_conflicts=True)
    return True
