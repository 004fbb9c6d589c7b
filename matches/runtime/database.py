"""Where database work runs, so that requests hold no thread or connection while they wait.

SQLite takes one writer at a time, and writers that compete for it sleep and time out. So a process
sends its writes to matches through one thread, which commits those that arrive together in one
transaction: one flush to the disk for many bids, each acknowledged only after it. PostgreSQL locks
rows, so there each write is its own transaction on one of a few threads.
"""

import asyncio
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial, wraps
from queue import Empty, SimpleQueue
from typing import Any, Generic, ParamSpec, TypeVar

from django.conf import settings
from django.db import (
    InterfaceError,
    InternalError,
    OperationalError,
    connection,
    reset_queries,
    transaction,
)
from django.db.models import Model
from django.utils import translation

from matches.runtime import row_locks

P = ParamSpec("P")
R = TypeVar("R")
Write = tuple[Callable[[], Any], Future[Any]]

# The database is away, locked, full or read-only: nobody's mistake, and worth a retry.
OUTAGES = (OperationalError, InterfaceError, InternalError)

LARGEST_BATCH = 32
IS_SQLITE = connection.vendor == "sqlite"


K = TypeVar("K")
V = TypeVar("V")

KEYS_PER_QUERY = 200


@contextmanager
def borrowed_connection() -> Iterator[None]:
    """Wraps each unit of work of a long-lived thread, as Django wraps each request."""
    try:
        yield
    except row_locks.RowLocked:
        raise
    except OUTAGES:
        drop_dead_connections()
        raise
    finally:
        reset_queries()
        # PostgreSQL's goes back to the pool. SQLite's stays, since closing the last one costs a
        # flush, unless it was left out of autocommit: no later change would be announced.
        if not (connection.in_atomic_block or (IS_SQLITE and connection.autocommit)):
            connection.close()


def release_connection() -> None:
    """Call before a long wait, or a crowd that waits would drain PostgreSQL's pool."""
    if not (IS_SQLITE or connection.in_atomic_block):
        connection.close()


def drop_dead_connections() -> None:
    """A restart of PostgreSQL kills the whole pool, and each would otherwise fail a caller."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


class BatchWriter:
    def __init__(self) -> None:
        self._queue: SimpleQueue[Write] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self.held_rows: list[Model] = []

    @property
    def is_this_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def insert_held_rows(self) -> None:
        """A failure here spoils the batch's transaction, so no half of a bid is committed."""
        if self.is_this_thread:
            rows, self.held_rows = self.held_rows, []
            _insert(rows)

    def submit(self, work: Callable[[], R]) -> Future[R]:
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
                self._thread.start()
        future: Future[R] = Future()
        self._queue.put((work, future))
        return future

    def _run(self) -> None:
        while True:
            batch = self._next_batch()
            try:
                with borrowed_connection(), transaction.atomic():
                    answers = [self._attempt(*each) for each in batch]
                    self.insert_held_rows()
            except Exception as error:
                self.held_rows = []
                answers = [partial(future.set_exception, error) for _, future in batch]
            for answer in answers:
                answer()

    def _next_batch(self) -> list[Write]:
        queued = [self._queue.get()]
        with suppress(Empty):
            while len(queued) < LARGEST_BATCH:
                queued.append(self._queue.get_nowait())
        return [(work, future) for work, future in queued if future.set_running_or_notify_cancel()]

    @staticmethod
    def _attempt(work: Callable[[], Any], future: Future[Any]) -> Callable[[], None]:
        """Do one write, and return how to answer it once the batch is committed."""
        try:
            answer = partial(future.set_result, work())
        except OUTAGES:
            raise
        except Exception as error:
            answer = partial(future.set_exception, error)
        if transaction.get_rollback():
            raise OperationalError("A write in this batch spoiled its transaction.")
        return answer


_writer = BatchWriter()
threads = ThreadPoolExecutor(1 if IS_SQLITE else 4, thread_name_prefix="database")


def submit_write(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> Future[R]:
    """Queue a write. It must keep its statements in an `atomic` block, since it may share one."""
    work = _in_callers_language(partial(function, *args, **kwargs))
    if IS_SQLITE:
        return _writer.submit(work)
    return row_locks.retry_on(threads, borrowed_connection()(row_locks.short_lock_timeout()(work)))


async def write(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await asyncio.wrap_future(submit_write(function, *args, **kwargs))


async def read(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    work = borrowed_connection()(_in_callers_language(partial(function, *args, **kwargs)))
    return await asyncio.wrap_future(threads.submit(work))


def _in_callers_language(work: Callable[[], R]) -> Callable[[], R]:
    """Another thread may refuse, or make up a name, on the caller's behalf."""
    language = translation.get_language()
    return work if language == settings.LANGUAGE_CODE else translation.override(language)(work)


def writes(function: Callable[P, R]) -> Callable[P, R]:
    """Makes a function one transaction, which synchronous code calls as it would any other."""

    def whole(*args: P.args, **kwargs: P.kwargs) -> R:
        insert_held_rows()
        with transaction.atomic():
            return function(*args, **kwargs)

    @wraps(function)
    def in_turn(*args: P.args, **kwargs: P.kwargs) -> R:
        return on_writer(whole, *args, **kwargs)

    return in_turn


def on_writer(function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    # A transaction under way holds its locks already, and only its beginner can try it again.
    if connection.in_atomic_block or _writer.is_this_thread or row_locks.has_short_timeout():
        return function(*args, **kwargs)
    if IS_SQLITE:
        return submit_write(function, *args, **kwargs).result()
    return row_locks.retry_here(partial(function, *args, **kwargs))


def insert_held_rows() -> None:
    """Call before reading, or opening a savepoint, in a batch."""
    _writer.insert_held_rows()


def insert_with_batch(rows: Sequence[Model]) -> None:
    """Insert rows before this transaction commits, in one statement with its other writes' rows."""
    # Rows held from inside a savepoint would outlive its rollback.
    if _writer.is_this_thread and not any(connection.savepoint_ids):
        _writer.held_rows += rows
    else:
        _insert(rows)


def _insert(rows: Sequence[Model]) -> None:
    for model in dict.fromkeys(type(row) for row in rows):
        model._default_manager.bulk_create([row for row in rows if type(row) is model])


def update_where(model: type[Model], values: dict[str, Any], equal: dict[str, Any]) -> bool:
    """As `filter(**equal).update(**values)`, which spends a fifth of a bid on building its SQL."""
    table, quote = model._meta, connection.ops.quote_name
    fields: list[Any] = [table.get_field(name) for name in (*values, *equal)]
    terms = [f"{quote(field.column)} = %s" for field in fields]
    given = zip(fields, (*values.values(), *equal.values()), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quote(table.db_table)} SET {', '.join(terms[: len(values)])} "
            f"WHERE {' AND '.join(terms[len(values) :])}",
            [field.get_db_prep_save(value, cursor.db) for field, value in given],
        )
        return bool(cursor.rowcount)


class SharedRead(Generic[K, V]):
    """Nothing is cached: a call's query begins after the call does."""

    def __init__(self, read_many: Callable[[Collection[K]], Mapping[K, V]]) -> None:
        self._read_many = borrowed_connection()(read_many)
        self._asked: SimpleQueue[tuple[K, Future[V | None]]] = SimpleQueue()

    async def __call__(self, key: K) -> V | None:
        answer: Future[V | None] = Future()
        self._asked.put((key, answer))
        threads.submit(self._answer_all_asked)
        return await asyncio.wrap_future(answer)

    def _answer_all_asked(self) -> None:
        asked: list[tuple[K, Future[V | None]]] = []
        with suppress(Empty):
            while len(asked) < KEYS_PER_QUERY:
                asked.append(self._asked.get_nowait())
        asked = [(key, answer) for key, answer in asked if answer.set_running_or_notify_cancel()]
        try:
            found = self._read_many({key for key, _ in asked}) if asked else {}
        except Exception as error:
            for _, answer in asked:
                answer.set_exception(error)
        else:
            for key, answer in asked:
                answer.set_result(found.get(key))


def empty_log() -> None:
    """A sweeper's step. The write-ahead log keeps old pages, and so what has been deleted."""
    with closing(connection.copy()) as own, own.cursor() as cursor:
        # To wait for a reader, such as a backup, would hold up every bid. The next try will do.
        cursor.execute("PRAGMA busy_timeout=0")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def batches(items: Sequence[R], size: int) -> Iterator[Sequence[R]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def lock_name(name: str) -> None:
    """Until the transaction ends, for what may have no row yet. SQLite has locked everything."""
    if not IS_SQLITE:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])
