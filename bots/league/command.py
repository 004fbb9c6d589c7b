"""A league from start to end: from a folder or a zip to its results and its report."""

import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bots.league.entrants import LeagueError, Terms
from bots.league.options import house_entrants
from bots.league.report import write_report
from bots.league.results import Results
from bots.league.season import play_season
from bots.league.submissions import find_entrants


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
