"""One query for all the calls that ask at about the same moment, as writes share a commit."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from matches.runtime import database

K = TypeVar("K")
V = TypeVar("V")

KEYS_PER_QUERY = 200


class SharedRead(Generic[K, V]):
    """Nothing is cached: a call's query begins after the call does."""

    def __init__(self, read_many: Callable[[Collection[K]], Mapping[K, V]]) -> None:
        self._read_many = database.borrowed_connection()(read_many)
        self._asked: SimpleQueue[tuple[K, Future[V | None]]] = SimpleQueue()

    async def __call__(self, key: K) -> V | None:
        answer: Future[V | None] = Future()
        self._asked.put((key, answer))
        database.threads.submit(self._answer_all_asked)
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
