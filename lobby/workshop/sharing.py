"""Sharing a few worker processes among everybody who is testing a bot."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext

from matches.refusals import Busy, RateLimited, Unavailable
from matches.runtime.limits import network_of
from matches.runtime.processes import ProcessPool

R = TypeVar("R")
Run = Callable[[Callable[[], R]], Awaitable[R]]
Keys = tuple[object, object, object]
"""A network, a visitor on it, and one of their requests."""

MOST_REQUESTS = 300
MOST_FROM_A_NETWORK = 100
MOST_FROM_A_BROWSER = 4


class Asker(NamedTuple):
    network: str
    browser: str = ""
    """Callers of the API have none, so those on one network count as one visitor."""

    @classmethod
    def of(cls, request: HttpRequest, browser: str | None = None) -> Self:
        return cls(network_of(request.META["REMOTE_ADDR"]), browser or "")


class Batch(NamedTuple):
    keys: Keys
    work: Callable[[], Any]
    answer: Future[Any]


class FairPool:
    """The next batch is that of whoever has had least time: by network, visitor and request.

    So a quick test passes slow ones, and a class behind one address shares fairly within itself.
    """

    def __init__(self, workers: int, *, niceness: int) -> None:
        self._pool = ProcessPool(workers, niceness=niceness)
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="workshop")
        self._waiting: list[Batch] = []
        self._requests: Counter[object] = Counter()
        self._seconds: dict[object, float] = {}
        self._lock = threading.Lock()

    @contextmanager
    def request(self, asker: Asker) -> Iterator[Run[Any]]:
        """Gives a function that runs one batch in a worker."""
        keys = asker.network, asker, object()
        with self._lock:
            self._admit(asker)
            self._requests.update(["all", *keys])
        try:
            yield partial(self._run, keys)
        finally:
            with self._lock:
                self._requests -= Counter(["all", *keys])
                self._seconds = {k: s for k, s in self._seconds.items() if k in self._requests}

    def _admit(self, asker: Asker) -> None:
        if asker.browser and self._requests[asker] >= MOST_FROM_A_BROWSER:
            raise RateLimited(gettext("Too many tests at once from this browser."), 5)
        if self._requests[asker.network] >= MOST_FROM_A_NETWORK:
            raise RateLimited(gettext("Too many tests at once from your address."), 5)
        if self._requests["all"] >= MOST_REQUESTS:
            raise Busy

    async def _run(self, keys: Keys, work: Callable[[], R]) -> R:
        batch = Batch(keys, work, Future())
        with self._lock:
            self._waiting.append(batch)
        self._threads.submit(self._do_the_fairest)
        try:
            answer: R = await asyncio.wrap_future(batch.answer)
        except BrokenExecutor:
            raise Unavailable(
                gettext("The test was interrupted. It is safe to try again.")
            ) from None
        return answer

    def _do_the_fairest(self) -> None:
        with self._lock:
            batch = min(self._waiting, key=lambda b: [self._seconds.get(k, 0) for k in b.keys])
            self._waiting.remove(batch)
        if not batch.answer.set_running_or_notify_cancel():
            return  # Its caller has hung up.
        began = time.monotonic()
        try:
            answer = partial(batch.answer.set_result, self._pool.submit(batch.work).result())
        except Exception as error:
            answer = partial(batch.answer.set_exception, error)
        with self._lock:
            for key in batch.keys:
                self._seconds[key] = self._seconds.get(key, 0) + time.monotonic() - began
        answer()
