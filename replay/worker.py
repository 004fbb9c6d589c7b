"""Two processes, of low priority, in which reviews and practice bots are worked out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any, TypeVar

from matches.runtime.database import release_connection
from matches.runtime.processes import ProcessPool

R = TypeVar("R")

PATIENCE_SECONDS = 5
MOST_KEPT = 512
MOST_QUEUED = 64

pool = ProcessPool(2, niceness=15)
_answers: OrderedDict[Hashable, Future[Any]] = OrderedDict()
_answers_lock = threading.Lock()


def start(function: Callable[..., R], *args: Hashable) -> Future[R] | None:
    """Set the worker on a question, unless it has had it already. None if it is too busy."""
    question = function, args
    with _answers_lock:
        known = _answers.pop(question, None)
        if known is None or (known.done() and known.exception()):
            if sum(not each.done() for each in _answers.values()) >= MOST_QUEUED:
                return None
            known = pool.submit(function, *args)
        _answers[question] = known
        if len(_answers) > MOST_KEPT:
            _answers.popitem(last=False)
        return known


def ask(function: Callable[..., R], *args: Hashable) -> R | None:
    """The answer if it comes soon. Otherwise None, and the page asks again."""
    answer = start(function, *args)
    if answer and not answer.done():
        release_connection()
        wait([answer], PATIENCE_SECONDS)
    if answer and answer.done() and not isinstance(answer.exception(), BrokenExecutor):
        return answer.result()
    return None
