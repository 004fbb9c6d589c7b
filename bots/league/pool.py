"""Referees, one a core, and the progress bar that follows them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from multiprocessing import get_context
from multiprocessing.queues import SimpleQueue
from random import Random
from typing import Any, Self, TypeVar

from tqdm import tqdm

from bots.league import referee

Task = TypeVar("Task")
Result = TypeVar("Result")


class Referees:
    def __init__(self, count: int) -> None:
        context = get_context("spawn")
        self._lifeline, self._held = context.Pipe(duplex=False)
        self._done: Any = context.RawArray("q", count)
        posts: SimpleQueue[tuple[int, int | None]] = context.SimpleQueue()
        for post in enumerate(_some_cores(count)):
            posts.put(post)
        self._pool = ProcessPoolExecutor(
            count, context, referee.begin, (self._lifeline, self._done, posts)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind:
            self._held.close()  # at which the referees end their bots, and themselves
        self._pool.shutdown(cancel_futures=True)
        self._held.close()
        self._lifeline.close()

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], doing: str, games: int
    ) -> Iterator[Result]:
        """The results in order. Meanwhile a terminal shows a bar, on standard error."""
        before = sum(self._done)
        waiting = deque(self._pool.submit(work, task) for task in tasks)
        with tqdm(total=games, desc=doing, unit="game", leave=False, disable=None) as bar:
            while waiting:
                if wait([waiting[0]], timeout=0.2).done:
                    yield waiting.popleft().result()
                bar.update(sum(self._done) - before - bar.n)


def _some_cores(count: int) -> Sequence[int | None]:
    """At random, so that a class that checks its bots on one machine does not crowd the first."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return Random().sample(cores, count) if count <= len(cores) else [None] * count
