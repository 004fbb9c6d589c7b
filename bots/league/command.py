"""A league from start to end: from a folder or a zip to its results."""

import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from bots.confinement import CannotConfine, reach_without, system
from bots.league.entrants import Entrant, LeagueError, Terms
from bots.league.flags import flags_for
from bots.league.options import read_yardsticks
from bots.league.pool import Referees
from bots.league.results import Results
from bots.league.season import Director
from bots.league.seats import scratch_folder
from bots.league.submissions import find_entrants, with_yardsticks
from bots.league.words import plain
from bots.machine import safe_path, usable_cores


def run_league(
    path: Path,
    yardsticks: Sequence[str],
    terms: Terms,
    out: Path | None = None,
    cores: int | None = None,
) -> Results:
    """`out` is where the report is to go. Lost games are studied only if there is one."""
    house, files = read_yardsticks(yardsticks)
    try:
        say_what_is_open(terms)
    except CannotConfine as error:
        raise LeagueError(
            f"This system cannot confine bots: {error}. On Windows, run the league in WSL. Or add "
            "--unconfined, and the bots run with your own rights."
        ) from error
    apart = [*files, *filter(None, [out])]
    with workspace() as scratch:
        found = find_entrants(path, scratch, leave_out=apart)
        if not found.entrants:
            raise LeagueError(f"{path} holds no bots. Each is a .py file, a folder or a zip.")
        entrants = with_yardsticks(found.entrants, house, files, scratch)
        flags = flags_for(entrants)
        with directing(entrants, terms, [path, *apart], scratch, cores) as director:
            season = director.season
            if len(season.sides) < 2:
                reasons = "".join(f"\n{each.name}: {each.problem}" for each in season.not_loaded)
                raise LeagueError(
                    f"A league needs two entrants that load, and this has {len(season.sides)}. "
                    f"--with adds house strategies.{reasons}"
                )
            director.play(combinations(season.sides, 2))
            if out:
                director.study_lost_games(n for n, side in season.sides.items() if side.entrant.bot)
        return Results(season, flags, found.remarks, yardsticks)


def say_what_is_open(terms: Terms) -> None:
    for gap in system.gaps() if terms.confined else ():
        print(plain(f"Bots are confined only in part. {gap}"), file=sys.stderr)


@contextmanager
def directing(
    entrants: Sequence[Entrant],
    terms: Terms,
    private: Sequence[Path],
    scratch: Path,
    cores: int | None = None,
) -> Iterator[Director]:
    """A director, once the entrants have had their trials."""
    cores = cores or usable_cores()
    # Or else one bot could fill the disk within its allowance, and another be blamed.
    if shutil.disk_usage(scratch).free < (needed_mb := 3 * cores * terms.disk_mb) * 10**6:
        raise LeagueError(
            f"The bots need {needed_mb:,} MB free in {scratch.parent}. Lower --disk-mb, or name "
            "another folder in TMPDIR."
        )
    reach = reach_without([*private, scratch], has_network=terms.allows_network)
    with safe_path(), Referees(cores) as referees:
        director = Director(referees, terms, reach if terms.confined else None, scratch)
        director.hold_trials(entrants)
        yield director


@contextmanager
def workspace() -> Iterator[Path]:
    """A scratch folder. SIGTERM acts as Ctrl-C meanwhile, so that either clears it away."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with scratch_folder() as scratch:
            yield scratch
    except OSError as error:
        raise LeagueError(
            f"{error.filename or 'The league'}: {error.strerror or error}."
        ) from error
    except BrokenExecutor as error:
        raise LeagueError("A referee's process was killed. Did memory run out?") from error
    finally:
        signal.signal(signal.SIGTERM, previous)
