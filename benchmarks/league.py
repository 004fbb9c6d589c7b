"""A league of 24 simple bots at 200 games a pair, beside the same games in one process.

python -m benchmarks.league
"""

import argparse
import resource
import time
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from bots.balance import contestant
from bots.league.command import run_league
from bots.league.entrants import Terms
from bots.league.report import write_report
from bots.machine import usable_cores
from matches.game.simulation import play_games

BOT = """import random

def choose(state):
    aim = {slope} * abs(state["stake"]) + {shift} + random.uniform(-1, 1)
    return min(state["you"]["hand"], key=lambda card: abs(card - aim))
"""


def write_bots(folder: Path, count: int) -> list[Path]:
    files = [folder / f"bot_{number:02}.py" for number in range(count)]
    for number, file in enumerate(files):
        file.write_text(BOT.format(slope=0.6 + number % 6 / 5, shift=number // 6))
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=24)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pairs = list(combinations(write_bots(folder, options.bots), 2))
        print(f"{len(pairs) * options.games:,} games")

        terms, out = Terms(seed=1, games=options.games), folder / "results"
        started, worked = time.monotonic(), time.process_time()
        run_league(folder, (), terms)
        print(f"The league, on {usable_cores()} cores: {time.monotonic() - started:.0f} s")
        own_ms = 1000 * (time.process_time() - worked) / len(pairs)
        print(f"The command's own CPU: {own_ms:.1f} ms a pair")

        started = time.monotonic()
        write_report(run_league(folder, (), terms, out), out)
        print(f"With the report, which solves lost games: {time.monotonic() - started:.0f} s")
        command, referee = (
            resource.getrusage(who).ru_maxrss / 1024
            for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        )
        print(f"Peak memory: {command:.0f} MB in the command, {referee:.0f} MB in a referee")

        started = time.monotonic()
        for pair in pairs:
            play_games([contestant(str(file)) for file in pair], range(options.games), seed=1)
        print(f"In one process, with no limits: {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
