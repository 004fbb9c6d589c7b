"""`lantern-bot check mine.py`: the league's verdict on one bot, before it is handed in."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from bots.league.archives import Unpacker
from bots.league.command import workspace
from bots.league.entrants import LeagueError, NotLoaded
from bots.league.options import add_terms, house_entrants, read_terms
from bots.league.report import write_page
from bots.league.results import Results
from bots.league.season import play_season
from bots.league.sources import contents, is_python
from bots.league.submissions import name_of, read_entrant
from bots.league.words import plain, verdict_on

OPPONENTS = ("random", "rank-match", "counter", "house")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lantern-bot check",
        description="Plays your bot as a league would, against the quick house strategies unless "
        "--with names others. It exits with 0 if the bot loads and makes no fault.",
    )
    parser.add_argument("bot", metavar="PATH", help="what you will hand in: a file, folder or zip")
    add_terms(parser)
    parser.add_argument("--out", type=Path, metavar="FILE.html", help="write its page there")
    try:
        return check(parser.parse_args(argv))
    except LeagueError as error:
        print(plain(str(error)), file=sys.stderr)
        return 1


def check(options: argparse.Namespace) -> int:
    terms, house = read_terms(vars(options)), house_entrants(options.house or OPPONENTS)
    typed = Path(options.bot.strip().removesuffix(":choose")).expanduser()
    if not typed.exists():
        raise LeagueError(f"There is no file or folder at {typed}.")
    item = typed.resolve()
    name = name_of(item)
    if any(name == each.name for each in house):
        name += " (yours)"
    with workspace() as scratch:
        try:
            entrant = read_entrant(name, item, Unpacker(scratch), contents(item.parent))
        except LeagueError as error:
            entrant = NotLoaded(name, str(error))
        season = play_season([entrant, *house], terms, scratch, only_against_house=True)
        if season.not_loaded:
            raise LeagueError(f"Not ready: it would not be loaded. {season.not_loaded[0].reason}")
        results = Results(season)
        print(verdict_on(results, name))
        helpers = filter(is_python, results.entrants[name].files[1:]) if is_python(item) else ()
        if listed := ", ".join(file.as_posix() for file in helpers):
            print(plain(f"Hand in a folder, with its helpers too: {listed}"))
        if options.out:
            write_page(results, name, options.out)
    return 1 if season.totals[name].faults else 0
