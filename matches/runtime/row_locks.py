"""Waiting for a PostgreSQL row that another transaction holds, without holding up anything else.

A row is locked for milliseconds, unless its process has frozen. So a write gives up almost at once,
hands back its thread and its connection, and is tried again after a pause.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from time import sleep
from typing import TypeVar

from django.db import OperationalError, connection

R = TypeVar("R")

LONGEST_WAIT = "50ms"
PAUSES = (0.02, 0.1, 0.3, 0.6, 1, 1, 2)
LOCK_NOT_AVAILABLE = "55P03"

_thread = threading.local()
_retrying = ThreadPoolExecutor(2, thread_name_prefix="retry")


class RowLocked(OperationalError):
    """The database is well, and one row is not to be had."""


def has_short_timeout() -> bool:
    return getattr(_thread, "has_short_timeout", False)


@contextmanager
def short_lock_timeout() -> Iterator[None]:
    """A transaction begun inside raises `RowLocked` for a locked row. SQLite has no row locks."""
    if connection.vendor != "postgresql":
        yield
        return
    _thread.has_short_timeout = True
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE:
            raise RowLocked("Another transaction is holding a row.") from error
        raise
    finally:
        _thread.has_short_timeout = False


def retry_here(work: Callable[[], R]) -> R:
    """For a thread that has nothing else to do."""
    for pause in PAUSES:
        with suppress(RowLocked), short_lock_timeout():
            return work()
        connection.close()
        sleep(pause)
    with short_lock_timeout():
        return work()


def retry_on(threads: Executor, work: Callable[[], R]) -> Future[R]:
    """The shared threads make only the first try, so a locked row costs them one short wait."""
    future: Future[R] = Future()
    pauses = iter(PAUSES)

    def attempt() -> None:
        if not (future.running() or future.set_running_or_notify_cancel()):
            return
        try:
            future.set_result(work())
        except Exception as error:
            if isinstance(error, RowLocked) and (pause := next(pauses, 0)):
                threading.Timer(pause, queue_again).start()
            else:
                future.set_exception(error)

    def queue_again() -> None:
        try:
            _retrying.submit(attempt)
        except RuntimeError as stopping:
            future.set_exception(stopping)

    threads.submit(attempt)
    return future
