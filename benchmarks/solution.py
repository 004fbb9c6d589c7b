"""What the solution costs, and how the perfect strategy fares.

python -m benchmarks.solution [--only PART] [--matches N] [--students N]
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles

from benchmarks.speed import servers
from bots import Client
from bots.balance import contestant
from matches.game.rules import ROUNDS, shuffled_deck
from matches.game.simulation import interval, play_game, play_games

LONGEST_PAUSE_SECONDS = 2


def cost(options: argparse.Namespace) -> None:
    """A whole match against house, each in a new process, with NumPy and the table still to load"""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        seconds, megabytes = zip(*fresh.map(_one_match, range(options.matches)), strict=True)
    print(f"  CPU seconds: median {median(seconds):.2f}, worst {max(seconds):.2f}")
    print(f"  peak memory: median {median(megabytes):.0f} MB, worst {max(megabytes):.0f} MB")


def _one_match(seed: int) -> tuple[float, float]:
    started, rng = time.process_time(), Random(seed)
    play_game([contestant("perfect"), contestant("house")], shuffled_deck(rng), rng)
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def classroom(options: argparse.Namespace) -> None:
    """A class that starts together on one server, and pauses up to 2 s before each bid"""
    for strategy in ("house", "perfect"):
        with (
            tempfile.TemporaryDirectory() as data_dir,
            servers.running(servers.LANTERN, data_dir) as server,
            ThreadPoolExecutor(options.students) as students,
        ):
            base = f"http://127.0.0.1:{server.port}"
            matches = [students.submit(_sit, base, strategy, n) for n in range(options.students)]
            taken, shown = zip(*(bid for each in matches for bid in each.result()), strict=True)
        p50, p99 = (1000 * quantiles(taken, n=100)[each] for each in (49, 98))
        print(f"  {strategy}: a bid is taken in {p50:.0f} ms at p50 and {p99:.0f} ms at p99;")
        print(f"    its round ends after {median(shown):.2f} s, and {max(shown):.1f} s at worst")


def _sit(base: str, strategy: str, seed: int) -> list[tuple[float, float]]:
    """For each round, the seconds until the bid was taken, and until the round was over."""
    seat, rng, times = Client(base).create(bots=[strategy]), Random(seed), []
    for number, card in enumerate(rng.sample(range(1, ROUNDS + 1), ROUNDS), 1):
        time.sleep(rng.uniform(0, LONGEST_PAUSE_SECONDS))
        started = time.perf_counter()
        seat.bid(number, card, wait=0)
        taken = time.perf_counter() - started
        while len(seat.state["rounds"]) < number:
            seat.refresh(wait=30)
        times.append((taken, time.perf_counter() - started))
    return times


def results(options: argparse.Namespace) -> None:
    """Perfect's wins plus half its draws"""
    games = options.matches
    for name in ("random", "house", "master"):
        tally = play_games([contestant("perfect"), contestant(name)], range(games), seed=1)
        score = (tally.wins[0] + tally.sole_wins[0]) / 2
        low, high = interval(score, games)
        print(f"  {name:8} {score / games:6.1%}  ({low:.1%} to {high:.1%})", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (cost, classroom, results)}
    parser = argparse.ArgumentParser("python -m benchmarks.solution")
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--matches", type=int, default=100, help="matches a row (100)")
    parser.add_argument("--students", type=int, default=30, help="in the class (30)")
    options = parser.parse_args()
    if min(options.matches, options.students) < 1:
        parser.error("--matches and --students must be 1 or more")
    for name, part in parts.items():
        if options.only in (None, name):
            print(part.__doc__)
            part(options)


if __name__ == "__main__":
    main()
