"""`lantern-auction league`, and the options that `lantern-bot check` shares with it."""

import secrets
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bots.league.entrants import Entrant, LeagueError, Terms
from bots.league.report import write_report
from bots.league.results import Results
from bots.league.season import play_season
from bots.league.submissions import find_entrants
from matches.game.strategies import STRATEGIES
from matches.game.strategy_names import read_strategy

LIMITS = {"games": (1, 10**8), "move_ms": (1, 600_000), "memory_mb": (256, 10**6)}


def add_terms(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--with", dest="house", nargs="+", action="extend", metavar="STRATEGY",
        help=f"house strategies that play too: {', '.join(STRATEGIES)}")  # fmt: skip
    add("--games", type=int, default=Terms.games, metavar="N", help="games a pair (200)")
    add("--seed", type=int, metavar="S", help="repeats a run exactly (a new one each time)")
    add("--move-ms", type=int, default=Terms.move_ms, metavar="MS", help="a move's time (1,000)")
    add("--memory-mb", type=int, default=Terms.memory_mb, metavar="MB", help="a bot's (2,048)")


def read_terms(options: Mapping[str, Any]) -> Terms:
    for name, (least, most) in LIMITS.items():
        if not least <= options[name] <= most:
            flag = f"--{name.replace('_', '-')}"
            raise LeagueError(f"{flag} must be from {least} to {most:,}, not {options[name]}.")
    games, move_ms = options["games"], options["move_ms"]
    if games % 2:
        games += 1
        print(f"Each deck is played from both seats, so that is {games} games.", file=sys.stderr)
    seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
    return Terms(seed, games, move_ms, options["memory_mb"], max(Terms.load_ms, 15 * move_ms))


def house_entrants(typed: Sequence[str]) -> list[Entrant]:
    for name in typed:
        if not read_strategy(name):
            choices = ", ".join(STRATEGIES)
            raise LeagueError(f"There is no strategy called {name!r}. Name one of {choices}.")
    return [Entrant(name) for name in dict.fromkeys(map(read_strategy, typed)) if name]


def run_league(
    path: Path,
    house: Sequence[str],
    terms: Terms,
    out: Path | None = None,
    cores: int | None = None,
) -> Results:
    strategies = house_entrants(house)
    with workspace() as scratch:
        found = find_entrants(
            path, scratch, taken=[each.name for each in strategies], leave_out=out
        )
        if not found:
            raise LeagueError(f"{path} holds no bots. Each is a .py file, a folder or a zip.")
        if out:
            out.mkdir(parents=True, exist_ok=True)  # now, and not after an hour's play
        season = play_season([*found, *strategies], terms, scratch, cores=cores)
        if len(season.entrants) < 2:
            reasons = "".join(f"\n{name}: {reason}" for name, reason in season.not_loaded)
            raise LeagueError(
                f"A league needs two entrants that load, and this has {len(season.entrants)}. "
                f"--with adds house strategies.{reasons}"
            )
        results = Results(season)
        if out:
            write_report(results, out)
        return results


@contextmanager
def workspace() -> Iterator[Path]:
    """A scratch folder. SIGTERM acts as Ctrl-C meanwhile, so that either clears it away."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with TemporaryDirectory(prefix="league-", ignore_cleanup_errors=True) as scratch:
            yield Path(scratch).resolve()
    except OSError as error:
        raise LeagueError(f"{error.filename or 'The league'}: {error.strerror}.") from error
    except BrokenExecutor as error:
        raise LeagueError("A referee's process was killed. Did memory run out?") from error
    finally:
        signal.signal(signal.SIGTERM, previous)
