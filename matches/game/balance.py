"""Long runs of offline games between named players, shared out among processes.

A run is cut into batches by its length alone. Each batch seeds itself and loads its players
afresh, so the results do not depend on how many processes there are or which took what.
"""

import random
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from typing import NamedTuple

from matches.game.loading import LoadError, load_function
from matches.game.simulation import Contestant, Tally, play_games
from matches.game.strategies import STRATEGIES
from matches.game.strategy_names import read_strategy
from matches.game.table import Player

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
    if ":" in name or ".py" in name.lower():
        choose = load_function(name)
        return Contestant(Player(name, "agent"), lambda state, rng: choose(state))
    if built_in := read_strategy(name):
        return Contestant(Player(built_in, "bot", strategy=built_in), STRATEGIES[built_in].choose)
    raise LoadError(
        f"There is no strategy called {name!r}. "
        f"Name one of {', '.join(STRATEGIES)}, or path/to/file.py:function."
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
    with ProcessPoolExecutor(processes, get_context("spawn"), _end_quietly_on_ctrl_c) as pool:
        yield from pool.map(_play_batch, batches)


def _end_quietly_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _play_batch(batch: Batch) -> Tally:
    if any(name not in STRATEGIES for name in batch.players):
        _seed_global_generators(f"{batch.seed} {batch.numbers.start}")
    with redirect_stdout(sys.stderr):  # an author's print() must not spoil the results
        return play_games([contestant(name) for name in batch.players], batch.numbers, batch.seed)


def _seed_global_generators(seed: str) -> None:
    """Authors' functions are handed no generator, so they reach for these two."""
    import numpy as np

    random.seed(seed)
    np.random.seed(random.getrandbits(32))
