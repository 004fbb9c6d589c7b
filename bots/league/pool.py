"""Referees, one a core, and the progress bar that follows them."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.queues import SimpleQueue
from random import Random
from typing import Any

from tqdm import tqdm

from bots.league import referee
from bots.league.records import Record
from bots.league.referee import Leg

Play = Callable[[Sequence[Leg], str], Iterator[list[Record]]]
"""From legs, and a word for the bar, to each leg's records in the same order."""


@contextmanager
def referees(count: int, most_legs: int) -> Iterator[Play]:
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    played: Any = context.RawArray("q", most_legs)
    cores: SimpleQueue[int | None] = context.SimpleQueue()
    for core in _some_cores(count):
        cores.put(core)
    pool = ProcessPoolExecutor(count, context, referee.begin, (lifeline, played, cores))

    def play(legs: Sequence[Leg], doing: str) -> Iterator[list[Record]]:
        played[:] = [0] * most_legs
        waiting = [pool.submit(referee.play_leg, leg) for leg in legs]
        total = sum(leg.terms.decks for leg in legs)
        # On standard error, and only for a terminal.
        with tqdm(total=total, desc=doing, unit="game", leave=False, disable=None) as bar:
            while waiting:
                if wait(waiting[:1], timeout=0.2).done:
                    yield waiting.pop(0).result()
                bar.update(sum(played) - bar.n)

    try:
        yield play
    except BaseException:
        held.close()  # at which the referees end their bots, and themselves
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        held.close()
        lifeline.close()


def _some_cores(count: int) -> Sequence[int | None]:
    """At random, so that a class that checks its bots on one machine does not crowd the first."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return Random().sample(cores, count) if count <= len(cores) else [None] * count
