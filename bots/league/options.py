"""The options that `lantern-auction league` and `lantern-bot check` share."""

import os
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bots.league.entrants import LeagueError, Terms
from matches.game.strategies import STRATEGIES, read_strategy

LIMITS = {
    "games": (1, 10**8),
    "move_ms": (1, 600_000),
    "memory_mb": (256, 10**6),
    "disk_mb": (1, 10**6),
}
SEEDS = 10**15
"""Too many for a bot to search for the one that deals the decks it has seen."""


def add_terms(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--with", dest="yardsticks", nargs="+", action="extend", default=[], metavar="BOT",
        help=f"others that play too: a bot's file, or {', '.join(STRATEGIES)}")  # fmt: skip
    add("--games", type=int, metavar="N", help="games a pair (200)")
    add("--seed", type=int, metavar="S", help="repeats a run exactly (a new one each time)")
    add("--move-ms", type=int, metavar="MS", help="a move's time (1,000)")
    add("--memory-mb", type=int, metavar="MB", help="a bot's memory (2,048)")
    add("--disk-mb", type=int, metavar="MB", help="what a bot may add to its own files (100)")
    add("--allow-network", action="store_true", help="let bots reach the network")
    add("--env", nargs="+", action="extend", default=[], metavar="NAME",
        help="pass these environment variables on to bots")  # fmt: skip
    add("--unconfined", action="store_true", help="run bots with your own rights")


def read_terms(options: Mapping[str, Any]) -> Terms:
    given = {name: options[name] for name in LIMITS if options[name] is not None}
    for name, number in given.items():
        least, most = LIMITS[name]
        if not least <= number <= most:
            flag = f"--{name.replace('_', '-')}"
            raise LeagueError(f"{flag} must be from {least} to {most:,}, not {number}.")
    if given.get("games", 0) % 2:
        games = given["games"] = given["games"] + 1
        print(f"Each deck is played from both seats, so that is {games} games.", file=sys.stderr)
    return Terms(
        seed=secrets.randbelow(SEEDS) if options["seed"] is None else options["seed"],
        load_ms=max(Terms.load_ms, 15 * given.get("move_ms", 0)),
        confined=not options["unconfined"],
        allows_network=options["allow_network"],
        environment={name: _variable(name) for name in options["env"]},
        **given,
    )


def _variable(name: str) -> str:
    if "=" in name:
        raise LeagueError(f"--env takes names alone. Set {name.partition('=')[0]} in your shell.")
    if name not in os.environ:
        raise LeagueError(f"--env names {name}, which is not set.")
    return os.environ[name]


def read_yardsticks(typed: Sequence[str]) -> tuple[list[str], list[Path]]:
    """The house strategies and the files among what follows `--with`."""
    house, files = {}, {}
    for each in typed:
        if strategy := read_strategy(each):
            house[strategy] = True
        elif (path := read_path(each)).exists():
            files[path.resolve()] = True
        else:
            choices = ", ".join(STRATEGIES)
            raise LeagueError(
                f"There is no strategy called {each!r}, and no such file. Name one of {choices}, "
                "or a bot's file."
            )
    return list(house), list(files)


def read_path(typed: str) -> Path:
    return Path(typed.strip().removesuffix(":choose")).expanduser()
