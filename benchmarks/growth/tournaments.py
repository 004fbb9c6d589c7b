"""A small, young tournament beside a large, old one, on the default `serve`. It needs Linux."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from statistics import median

from benchmarks.crowd.client import Site
from benchmarks.growth.bystanders import bystanders
from benchmarks.growth.scratch import set_up
from benchmarks.growth.timing import timed
from benchmarks.speed import servers

# Entrants, and rounds.
SWISS = ((30, 3), (256, 30))
ROUND_ROBINS = ((30, 3), (100, 98))
ENDING_SECONDS = (10, 0)
RUNS = 30
OTHER_BID = "Another match's slowest bid"

Figures = dict[str, float]


def rooms() -> None:
    with _served() as (site, pid):
        from benchmarks.growth.rooms import Room

        def beside_a_match(case: Callable[[], Figures | None], during: str) -> Figures:
            with bystanders(site, bids := list[float]()):
                figures = case() or {}
            return figures | {f"{OTHER_BID} as {during}, s": max(bids)}

        both, columns = [Room(site, *size) for size in SWISS], []
        for room in both:
            figures = beside_a_match(room.open_results, "they read")
            figures |= beside_a_match(room.start_round, "a round starts")
            figures |= room.leave_projectors_on(pid)
            for spread in ENDING_SECONDS:
                ending = partial(room.end_every_table, spread)
                figures |= beside_a_match(ending, f"they end over {spread} s")
                room.start_round()
            columns.append(figures)
        for name in both[0].pages():
            # In turn, so that a slow spell of the machine falls on both.
            visits = [room.pages()[name] for room in both]
            turns = [[timed(visit) for visit in visits] for _ in range(RUNS)]
            for figures, seconds in zip(columns, zip(*turns, strict=True), strict=True):
                figures[f"{name}, ms"] = 1000 * median(seconds)
    _report([f"{entrants} after {rounds} rounds" for entrants, rounds in SWISS], columns)


def bots() -> None:
    with _served() as (site, _):
        from benchmarks.growth.rooms import round_of_bots

        columns = []
        for size in ROUND_ROBINS:
            other_bids: list[float] = []
            alone = round_of_bots(site, *size, other_bids, with_join=False)
            joined = round_of_bots(site, *size, other_bids, with_join=True)
            columns.append(
                {
                    "A round on `/api/turns` alone, s": alone,
                    "With `lantern-bot --join`, s": joined,
                    "The second over the first": joined / alone,
                    f"{OTHER_BID}, s": max(other_bids),
                }
            )
    _report([f"{entrants} in round {number}" for entrants, number in ROUND_ROBINS], columns)


@contextmanager
def _served() -> Iterator[tuple[Site, int]]:
    """A server and its process id. This process's Django shares its database."""
    with tempfile.TemporaryDirectory() as folder, servers.running(servers.LANTERN, folder) as on:
        set_up(folder)
        yield Site(on.port), on.pid


def _report(headings: Sequence[str], columns: Sequence[Figures]) -> None:
    print(f"{'':54}{headings[0]:>20}{headings[1]:>22}")
    for name, small in columns[0].items():
        large = columns[1][name]
        print(f"{name:54}{small:20.2f}{large:22.2f}{large / small:7.2f}×", flush=True)
