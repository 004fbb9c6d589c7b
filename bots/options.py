"""The arguments of `lantern-bot`."""

import argparse
from collections.abc import Sequence

from bots.client import DEFAULT_BASE

HOSTING = ("against", "seats", "matches", "turn_ms", "unlisted")
DEFAULT_TABLES, MOST_TABLES = 4, 100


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

    options = parser.parse_args(argv)

    def refuse(names: Sequence[str], why: str) -> None:
        for name in names:
            if getattr(options, name) != parser.get_default(name):
                parser.error(f"--{name.replace('_', '-')} {why}")

    if options.matches < 1:
        parser.error(f"--matches must be 1 or more, not {options.matches}")
    if options.join is not None:
        refuse(HOSTING, "is for hosting, so it cannot go with --join")
    if options.online:
        refuse([*HOSTING, "join", "name"], "cannot go with --online")
    else:
        refuse(["tables", "no_ladder"], "needs --online")
    if options.tables is None:
        options.tables = DEFAULT_TABLES
    if not 1 <= options.tables <= MOST_TABLES:
        parser.error(f"--tables must be from 1 to {MOST_TABLES}, not {options.tables}")
    return options
