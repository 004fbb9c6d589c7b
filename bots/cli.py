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
from bots.connection import ClientError, Refused
from bots.handing_over import host, unhost
from bots.loading import LoadError, load_function, split_spec
from bots.machine import print_anything
from bots.online import stay_online
from bots.playing import Choose, play
from bots.tournaments import play_tournament
from bots.words import outcome, result_line
from matches.codes import RESERVED_LETTER
from matches.game.faults import StrategyFailed
from matches.game.strategies import STRATEGIES, read_strategy
from matches.game.words import listing

INVITE_LINK = re.compile(r"(\S+)/[mt]/", re.IGNORECASE)
INTERRUPTED = 130
FOR_A_TABLE = ("against", "seats", "matches", "turn_ms", "unlisted")
DEFAULT_TABLES, MOST_TABLES = 4, 100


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
    client = Client(server_of(options), options.key)
    if options.host or options.unhost:
        print(host(client, options.strategy) if options.host else unhost(client))
        return 0
    load = partial(load_function, options.strategy)
    name = split_spec(options.strategy)[0].stem[:40] if options.name is None else options.name
    if options.online:
        stay_online(client, load, accept=options.tables, ladder=not options.no_ladder)
        return 0
    if options.join is not None and (code := require_code(options.join)).startswith(
        RESERVED_LETTER
    ):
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
            ordered = sorted(outcomes.items(), reverse=True)  # won, shared, lost
            counts = ", ".join(f"{what} {count}" for what, count in ordered)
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


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lantern-bot",
        description="Plays Lantern Auction on a server with your function.",
        epilog="lantern-bot check FILE.py tries it offline, as a league would.",
    )
    add = parser.add_argument
    add(
        "strategy",
        nargs="?",
        metavar="FILE.py[:FUNCTION]",
        help="the function is choose unless named",
    )
    add("--base", metavar="URL", help=f"the server (BASE, or {DEFAULT_BASE})")
    add("--key", help="a registered agent's key (AGENT_KEY)")
    add("--name", help="the seat's name (the file's)")
    add("--join", metavar="CODE", help="play at this table or tournament, by its code or link")
    add = parser.add_argument_group("hosting a table").add_argument
    add("--against", nargs="+", metavar="BOT", help="house bots or online agents (house)")
    add("--seats", type=int, metavar="N", help="2 to 4; those not given to bots wait for players")
    add("--matches", type=int, default=1, metavar="N", help="how many to play, in turn (1)")
    add("--turn-ms", type=int, metavar="MS", help="the turn clock (the server's)")
    add("--unlisted", action="store_true", help="keep the table out of the lobby")
    add = parser.add_argument_group("staying online, as a registered agent").add_argument
    add("--online", action="store_true", help="take challenges and play the ladder until stopped")
    add("--tables", type=int, metavar="N", help=f"the most matches at once ({DEFAULT_TABLES})")
    add("--no-ladder", action="store_true", help="play only those who ask")
    add = parser.add_argument_group("living on the server, as a registered agent").add_argument
    add("--host", action="store_true", help="hand the file to the server, which then plays it")
    add("--unhost", action="store_true", help="have the server stop playing it")

    options = parser.parse_args(argv)
    if options.strategy is None and not options.unhost:
        parser.error("the following arguments are required: FILE.py[:FUNCTION]")

    def refuse(names: Sequence[str], why: str) -> None:
        for name in names:
            if getattr(options, name) != parser.get_default(name):
                parser.error(f"--{name.replace('_', '-')} {why}")

    if options.matches < 1:
        parser.error(f"--matches must be 1 or more, not {options.matches}")
    if options.host or options.unhost:
        flag = "--host" if options.host else "--unhost"
        others = [*FOR_A_TABLE, "join", "name", "online", *(["unhost"] if options.host else [])]
        refuse(others, f"cannot go with {flag}")
    if options.join is not None:
        refuse(FOR_A_TABLE, "is for hosting, so it cannot go with --join")
    if options.online:
        refuse([*FOR_A_TABLE, "join", "name"], "cannot go with --online")
    else:
        refuse(["tables", "no_ladder"], "needs --online")
    if options.tables is None:
        options.tables = DEFAULT_TABLES
    if not 1 <= options.tables <= MOST_TABLES:
        parser.error(f"--tables must be from 1 to {MOST_TABLES}, not {options.tables}")
    return options
