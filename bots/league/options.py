"""The options that `lantern-auction league` and `lantern-bot check` share."""

import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from typing import Any

from bots.league.entrants import Entrant, LeagueError, Terms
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
    add(
        "--memory-mb",
        type=int,
        default=Terms.memory_mb,
        metavar="MB",
        help="a bot's memory (2,048)",
    )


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
