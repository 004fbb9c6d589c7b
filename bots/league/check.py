"""`lantern-bot check mine.py`: the league's verdict on one bot, before it is handed in."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bots.confinement import CannotConfine
from bots.league.command import directing, say_what_is_open, workspace
from bots.league.entrants import LeagueError, Terms
from bots.league.flags import flags_for
from bots.league.options import add_terms, read_path, read_terms, read_yardsticks
from bots.league.report import write_page
from bots.league.results import Results
from bots.league.sources import contents, is_python, some_of
from bots.league.standings import FEWEST_BLOCKS
from bots.league.submissions import read_own, with_yardsticks
from bots.league.words import plain, verdict_on

OPPONENTS = ("random", "rank-match", "counter", "house")
GRADED_GAMES = 40


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lantern-bot check",
        description="Plays your bot as a league would, against the quick house strategies unless "
        "--with names others. It exits with 0 if the bot loads and makes no fault.",
    )
    add = parser.add_argument
    add("bot", type=read_path, metavar="PATH", help="what you will hand in: a file, folder or zip")
    add_terms(parser)
    add("--grade", action="store_true", help="measure the winning chance that its bids give away")
    add("--out", type=Path, metavar="FILE.html", help="write its page there")
    try:
        return check(parser.parse_args(argv))
    except LeagueError as error:
        print(plain(str(error)), file=sys.stderr)
        return 1


def check(options: argparse.Namespace) -> int:
    terms = _confined_if_possible(read_terms(vars(options)))
    house, files = read_yardsticks(options.yardsticks or OPPONENTS)
    if not options.bot.exists():
        raise LeagueError(f"There is no file or folder at {options.bot}.")
    item = options.bot.resolve()
    with workspace() as scratch:
        entrants = with_yardsticks([read_own(item, scratch)], house, files, scratch)
        # One's own earlier version is no copy to be flagged.
        (mine, *opponents), flags = entrants, flags_for(entrants[:1])
        with directing(entrants, terms, [item, *files], scratch) as director:
            for each in director.season.not_loaded:
                who = "Not ready: it would" if each.name == mine.name else f"{each.name} could"
                raise LeagueError(f"{who} not be loaded. {each.problem}")
            director.play((mine.name, other.name) for other in opponents)
            games = max(terms.games, 2 * FEWEST_BLOCKS) if options.games else GRADED_GAMES
            graded = director.grade(mine.name, games) if options.grade else None
            director.study_lost_games([mine.name] if options.out else [])
    results = Results(director.season, flags)
    print(verdict_on(results, mine.name, graded))
    if is_python(item) and mine.bot and (helpers := sorted({*mine.bot.hashes} - {mine.file})):
        print(plain(f"Hand in a folder, with its other files too: {some_of(helpers)}"))
    faults = results.season.totals[mine.name].faults
    if faults and is_python(item) and not all(map(is_python, contents(item.parent))):
        print("A file alone gets only the files that it imports or names. A folder keeps them all.")
    if options.out:
        write_page(results, mine.name, options.out)
    return 1 if faults else 0


def _confined_if_possible(terms: Terms) -> Terms:
    try:
        say_what_is_open(terms)
    except CannotConfine:
        print(
            "This system cannot confine a bot. In a league it will reach only its own files, with "
            "no network and no other process.",
            file=sys.stderr,
        )
        return replace(terms, confined=False)
    return terms
