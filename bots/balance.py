"""Long runs of offline games between named players, shared out among processes.

A run is cut into batches by its length alone. Each batch seeds itself and loads its players
afresh, so the results do not depend on how many processes there are or which took what.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

from bots.loading import LoadError, load_function
from bots.machine import SAFE_PATH, safe_path
from bots.surroundings import GlobalGenerators
from matches.game.simulation import Contestant, Tally, play_games
from matches.game.state import State
from matches.game.strategies import STRATEGIES, read_strategy
from matches.game.table import Player

IS_KIT = True

STANDARD_TABLES = (
    ("rank-match", "random"),
    ("counter", "rank-match"),
    ("house", "rank-match"),
    ("house", "counter"),
    ("house", "random"),
    ("rank-match", "counter", "house"),
    ("rank-match", "counter", "house", "random"),
)
BATCHES_A_TABLE = 50
SMALLEST_BATCH = 12


class Batch(NamedTuple):
    table: int
    players: Sequence[str]
    numbers: range
    seed: int


def contestant(name: str) -> Contestant:
    """A built-in strategy, or the function at `file.py:function`."""
    if names_a_file(name):
        choose = load_function(name)
        return Contestant(Player(name, "agent"), lambda state, rng: choose(state), choose.on_finish)
    if built_in := read_strategy(name):
        return Contestant(Player(built_in, "bot", strategy=built_in), STRATEGIES[built_in].choose)
    raise LoadError(
        f"There is no strategy called {name!r}. "
        f"Name one of {', '.join(STRATEGIES)}, or path/to/file.py:function."
    )


def names_a_file(name: str) -> bool:
    return ":" in name or ".py" in name.lower()


def with_generators(author: Contestant, generators: GlobalGenerators) -> Contestant:
    """Whatever it draws or seeds, nobody else's draws change."""

    def choose(state: State, rng: Random) -> object:
        with generators.in_use():
            return author.choose(state, rng)

    return Contestant(
        author.player, choose, author.on_finish and generators.in_use()(author.on_finish)
    )


def run_tables(
    tables: Sequence[Sequence[str]],
    games: int,
    seed: int,
    *,
    processes: int = 1,
    on_progress: Callable[[int], None] = lambda played: None,
) -> list[Tally]:
    """Play `games` games at each table. `on_progress` hears how many are done in all."""
    size = max(SMALLEST_BATCH, games // BATCHES_A_TABLE)
    batches = [
        Batch(table, players, range(start, min(start + size, games)), seed)
        for table, players in enumerate(tables)
        for start in range(0, games, size)
    ]
    totals: dict[int, Tally] = {}
    for batch, tally in zip(batches, _play_batches(batches, processes), strict=True):
        totals[batch.table] = totals[batch.table].plus(tally) if batch.table in totals else tally
        on_progress(sum(total.games for total in totals.values()))
    return list(totals.values())


def _play_batches(batches: Sequence[Batch], processes: int) -> Iterator[Tally]:
    if processes == 1:
        yield from map(_play_batch, batches)
        return
    # Spawned on every system, so that what works on Linux works on macOS and Windows.
    with safe_path(), ProcessPoolExecutor(processes, get_context("spawn"), _begin) as pool:
        yield from pool.map(_play_batch, batches)


def _begin() -> None:
    os.environ.pop(SAFE_PATH, None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # ends quietly on Ctrl-C


def _play_batch(batch: Batch) -> Tally:
    has_rivals = sum(map(names_a_file, batch.players)) > 1
    contestants = []
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # a print() must not spoil the results
        for place, name in enumerate(batch.players):
            if not names_a_file(name):
                contestants.append(contestant(name))
                continue
            generators = GlobalGenerators(f"{batch.seed} {batch.numbers.start} {place}")
            if has_rivals:
                with generators.in_use():
                    contestants.append(with_generators(contestant(name), generators))
            else:
                # Swapping at every move would cost more than the game does.
                stack.enter_context(generators.in_use())
                contestants.append(contestant(name))
        return play_games(contestants, batch.numbers, batch.seed)
