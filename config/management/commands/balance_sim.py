import json
import secrets
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from bots.balance import STANDARD_TABLES, run_tables
from bots.loading import LoadError
from bots.machine import usable_cores
from matches.game.faults import StrategyFailed
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.game.simulation import Tally, interval
from matches.game.strategies import STRATEGIES

SHORT_RUN = 100
"""Up to this many games stay in one process, where `breakpoint()` works."""


class Command(BaseCommand):
    help = "Plays strategies against each other offline, and prints how often each one wins."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "players",
            nargs="*",
            metavar="PLAYER",
            help=f"{MIN_SEATS} to {MAX_SEATS} of: {', '.join(STRATEGIES)}, "
            "path/to/file.py:function. With none, the standard tables are played.",
        )
        parser.add_argument(
            "--games", type=int, default=20_000, metavar="N", help="Games a table (20,000)."
        )
        parser.add_argument(
            "--seed", type=int, metavar="S", help="Repeats a run exactly (a new one each time)."
        )
        parser.add_argument("--json", action="store_true", help="Print counts as JSON.")

    def handle(self, *, players: list[str], games: int, seed: int | None, **options: Any) -> None:
        if players and not MIN_SEATS <= len(players) <= MAX_SEATS:
            raise CommandError(f"Name {MIN_SEATS} to {MAX_SEATS} players, not {len(players)}.")
        if games < 1:
            raise CommandError(f"--games must be 1 or more, not {games}.")
        if seed is None:
            seed = secrets.randbelow(1_000_000)
        tallies = self.play([players] if players else STANDARD_TABLES, games, seed)
        if options["json"]:
            rows = [tally._asdict() for tally in tallies]
            self.stdout.write(json.dumps({"seed": seed, "rows": rows}))
        else:
            self.stdout.write(report(tallies, seed))

    def play(self, tables: Sequence[Sequence[str]], games: int, seed: int) -> list[Tally]:
        total = games * len(tables)
        processes = usable_cores() if total > SHORT_RUN else 1
        # On standard error, and only for a terminal.
        progress = tqdm(total=total, unit="game", leave=False, disable=None)

        def show(played: int) -> None:
            progress.update(played - progress.n)

        try:
            return run_tables(tables, games, seed, processes=processes, on_progress=show)
        except LoadError as error:
            raise CommandError(error) from error
        except StrategyFailed as error:
            raise CommandError(f"With --seed {seed}: {error}") from error
        except BrokenExecutor as error:
            raise CommandError("A strategy ended its process, or ran out of memory.") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        finally:
            progress.close()


def report(tallies: Sequence[Tally], seed: int) -> str:
    width = max(len(name) for tally in tallies for name in ("Player", *tally.players))
    lines = [
        f"Games a table: {tallies[0].games:,}. Seed: {seed}. A draw is a shared first place.",
        "",
        f"{'Player':{width}}     Won    95% interval   Drawn    Lost",
    ]
    for tally in tallies:
        games = tally.games
        for name, firsts, won in zip(tally.players, tally.wins, tally.sole_wins, strict=True):
            low, high = interval(won, games)
            lines.append(
                f"{name:{width}}  {won / games:6.1%}  {f'{low * 100:.1f} to {high:.1%}':>14}"
                f"  {(firsts - won) / games:6.1%}  {(games - firsts) / games:6.1%}"
            )
        lines.append("")
    return "\n".join(lines)
