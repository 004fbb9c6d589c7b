"""What everyday work costs as the database grows.

Two processes each build a scratch SQLite database, one small and one large, and then take turns
at the same work, so that a slow spell of the machine falls on both.
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from statistics import median

from benchmarks.growth.scratch import set_up

SIZES = (10_000, 100_000)
RUNS = 110


def main() -> None:
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in SIZES]
        pools = [
            stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), set_up, (folder,)))
            for folder in folders
        ]
        set_up(folders[0])
        from benchmarks.growth import work

        building = [pool.submit(work.build, size) for pool, size in zip(pools, SIZES, strict=True)]
        for built in building:
            built.result()

        print(f"{f'Median of {RUNS}, in ms':22}{SIZES[0]:>9,}{SIZES[1]:>9,}")
        for name in work.WORK:
            turns = [
                [pool.submit(work.time_ms, name).result() for pool in pools] for _ in range(RUNS)
            ]
            small, large = map(median, zip(*turns, strict=True))
            print(f"{name:22}{small:9.2f}{large:9.2f}{large / small:7.2f}×", flush=True)
