"""`lantern-bot file.py:function`: seat a strategy at a server, for one match or for days."""

import argparse
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial

from bots.client import DEFAULT_BASE, Client, require_code
from bots.errors import ClientError, Refused
from bots.online import stay_online
from bots.options import parse
from bots.playing import Choose, play
from bots.tournaments import play_tournament
from bots.words import outcome, result_line
from matches.codes import EVENT_LETTER
from matches.game.faults import StrategyFailed
from matches.game.loading import LoadError, load_function, split_spec
from matches.game.strategies import STRATEGIES
from matches.game.strategy_names import read_strategy
from matches.game.words import listing
from matches.runtime.terminal import print_anything

INVITE_LINK = re.compile(r"(\S+)/[mt]/", re.IGNORECASE)
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    print_anything()
    arguments = sys.argv[1:] if argv is None else argv
    try:
        return (
            _check(arguments[1:]) if list(arguments[:1]) == ["check"] else _play(parse(arguments))
        )
    except (ClientError, LoadError, StrategyFailed) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _check(arguments: Sequence[str]) -> int:
    from bots.league import check  # here, since a live seat needs none of the league

    return check.main(arguments)


def _play(options: argparse.Namespace) -> int:
    # A match's address matters when somebody might open it, and is noise in a long run.
    is_watchable = options.matches == 1 or options.seats
    logging.basicConfig(format="%(message)s")
    logging.getLogger("bots").setLevel(logging.INFO if is_watchable else logging.WARNING)
    return run(options)


def run(options: argparse.Namespace) -> int:
    load = partial(load_function, options.strategy)
    name = split_spec(options.strategy)[0].stem[:40] if options.name is None else options.name
    client = Client(server_of(options), options.key)
    if options.online:
        stay_online(client, load, accept=options.tables, ladder=not options.no_ladder)
        return 0
    if options.join is not None and (code := require_code(options.join)).startswith(EVENT_LETTER):
        play_tournament(client, code, name, load)
        return 0
    return play_matches(options, load(), name)


def play_matches(options: argparse.Namespace, choose: Choose, name: str) -> int:
    against = options.against or ()
    bots = [each for each in against if read_strategy(each)]
    agents = [each for each in against if not read_strategy(each)]
    outcomes: Counter[str] = Counter()
    try:
        for _ in range(options.matches):
            state = play(
                choose,
                base=server_of(options),
                key=options.key,
                join=options.join,
                name=name,
                bots=bots or None,
                agents=agents,
                seats=options.seats,
                listed=not options.unlisted,
                turn_ms=options.turn_ms,
            )
            outcomes[outcome(state)] += 1
            print(result_line(state), flush=True)
    except Refused as refusal:
        if refusal.code != "no_such_agent":
            raise
        raise ClientError(f"{refusal} The house bots are {listing(list(STRATEGIES))}.") from None
    finally:
        if outcomes.total() > 1:
            counts = ", ".join(f"{what} {count}" for what, count in outcomes.most_common())
            print(f"Of {outcomes.total()} matches: {counts}.")
    return 1 if outcomes["abandoned"] else 0


def server_of(options: argparse.Namespace) -> str | None:
    """An invite link names its server, but a key is never sent to an address that came in one."""
    base: str | None = options.base or os.environ.get("BASE")
    link = INVITE_LINK.search(options.join or "")
    if base or not link:
        return base
    if (options.key or os.environ.get("AGENT_KEY")) and link[1] != DEFAULT_BASE:
        raise ClientError(f"To send your agent key to that server, add --base {link[1]}")
    return link[1]
