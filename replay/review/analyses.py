"""Works out each review's estimates once, in a process of low priority. No request waits on it.

A match is claimed in the database when its turn comes, so that server processes never double up.
The claim is renewed while the work lasts; after a crash it runs out, and the next viewer asks anew.
"""

import logging
import threading
from concurrent.futures import wait
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from matches.game.state import State
from matches.records.snapshot import Snapshot
from matches.runtime.database import OUTAGES, borrowed_connection, writes
from replay import worker
from replay.models import Analysis
from replay.review.estimates import Estimates, estimate

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=10)
LONGEST_QUEUE = 16

_queue: dict[int, State] = {}
"""By match id, oldest first. A match stays in it while it is worked on."""
_queue_lock = threading.Lock()


def estimates_for(snapshot: Snapshot) -> Estimates | None:
    """The estimates for a match that is over; or None, having asked for them.

    Those that an earlier release stored lack the grades. They serve until they are replaced.
    """
    analysis = Analysis.objects.filter(match=snapshot.match).first()
    if analysis is None or (analysis.current is None and analysis.claimed_until < timezone.now()):
        transaction.on_commit(partial(_enqueue, snapshot.match.pk, snapshot.state(None)))
    return analysis.estimates if analysis else None


def _enqueue(match_id: int, public: State) -> None:
    """A match that finds the queue full loses nothing, since its page goes on asking."""
    with _queue_lock:
        if not _queue:
            threading.Thread(target=_work_through_queue, name="analyst", daemon=True).start()
        if len(_queue) < LONGEST_QUEUE:
            _queue.setdefault(match_id, public)


def _work_through_queue() -> None:
    while True:
        with _queue_lock:
            match_id, public = next(iter(_queue.items()))
        try:
            _analyse(match_id, public)
        except (*OUTAGES, OSError, RuntimeError) as error:
            # The database is away, the worker was killed, or the server is stopping.
            logger.warning("The analysis of %s was interrupted: %r", public["code"], error)
        except Exception:
            logger.exception("The analysis of %s failed.", public["code"])
        with _queue_lock:
            del _queue[match_id]
            if not _queue:
                return


def _analyse(match_id: int, public: State) -> None:
    if not claim(match_id):
        return
    work = worker.pool.submit(estimate, public)
    while wait([work], CLAIM.total_seconds() / 3).not_done:
        _save(match_id)
    _save(match_id, estimates=work.result())
    logger.info("Analysed %s.", public["code"])


@borrowed_connection()
@writes
def claim(match_id: int) -> bool:
    """Whether this process has got the work. Of those that ask together, one does."""
    now = timezone.now()
    Analysis.objects.get_or_create(match_id=match_id, defaults={"claimed_until": now})
    to_do = Q(estimates__isnull=True) | ~Q(estimates__has_key=Analysis.NEWEST_FIELD)
    free = Analysis.objects.filter(to_do, pk=match_id, claimed_until__lte=now)
    return bool(free.update(claimed_until=now + CLAIM))


@borrowed_connection()
@writes
def _save(match_id: int, **fields: Estimates) -> None:
    """Renew the claim, with the result if there is one yet."""
    Analysis.objects.filter(pk=match_id).update(claimed_until=timezone.now() + CLAIM, **fields)
