"""`lantern-bot file.py:function`: seat a strategy at a server, for one match or many."""

import argparse
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence

from bots.client import DEFAULT_BASE
from bots.errors import ClientError
from bots.playing import play
from bots.words import outcome, quoted
from matches.game.loading import LoadError, load_function, split_spec
from matches.game.simulation import StrategyFailed
from matches.game.state import State
from matches.game.terminal import print_anything
from matches.game.words import signed

INVITE_LINK = re.compile(r"(\S+)/m/", re.IGNORECASE)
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
    choose = load_function(options.strategy)
    name = split_spec(options.strategy)[0].stem[:40] if options.name is None else options.name
    outcomes: Counter[str] = Counter()
    try:
        for _ in range(options.matches):
            state = play(
                choose,
                base=server_of(options),
                key=options.key,
                join=options.join,
                name=name,
                bots=options.against,
                seats=options.seats,
                listed=not options.unlisted,
                turn_ms=options.turn_ms,
            )
            outcomes[outcome(state)] += 1
            print(result_line(state), flush=True)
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


def result_line(state: State) -> str:
    scores = ", ".join(f"{quoted(seat['name'])} {signed(seat['score'])}" for seat in state["seats"])
    return f"{state['code']}: {outcome(state)}. {scores}"


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lantern-bot",
        description="Plays Lantern Auction on a server with your function.",
        epilog="lantern-bot check FILE.py tries it offline, as a league would.",
    )
    add = parser.add_argument
    add("strategy", metavar="FILE.py[:FUNCTION]", help="the function is choose unless named")
    add("--base", metavar="URL", help=f"the server (BASE, or {DEFAULT_BASE})")
    add("--key", help="a registered agent's key (AGENT_KEY)")
    add("--name", help="the seat's name (the file's)")
    add("--join", metavar="CODE", help="sit at this table, by its code or invite link")
    add = parser.add_argument_group("hosting a table").add_argument
    add("--against", nargs="+", metavar="BOT", help="house bots, such as master (house)")
    add("--seats", type=int, metavar="N", help="2 to 4; those not given to bots wait for players")
    add("--matches", type=int, default=1, metavar="N", help="how many to play, in turn (1)")
    add("--turn-ms", type=int, metavar="MS", help="the turn clock (the server's)")
    add("--unlisted", action="store_true", help="keep the table out of the lobby")

    options = parser.parse_args(argv)
    if options.matches < 1:
        parser.error(f"--matches must be 1 or more, not {options.matches}")
    for option in ("against", "seats", "matches", "turn_ms", "unlisted"):
        if options.join is not None and getattr(options, option) != parser.get_default(option):
            parser.error(
                f"--{option.replace('_', '-')} is for hosting, so it cannot go with --join"
            )
    return options
