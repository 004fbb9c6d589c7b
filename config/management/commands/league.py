"""It is here because `bots` knows no Django."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.league.command import run_league
from bots.league.entrants import LeagueError
from bots.league.options import add_terms, read_terms
from bots.league.report import write_report
from bots.league.words import plain, table_of


class Command(BaseCommand):
    help = "Plays every bot in a folder or a zip against every other, and ranks them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("path", type=Path, metavar="PATH", help="a course site's zip, or a folder of bots")
        add_terms(parser)
        add("--out", type=Path, metavar="DIR", help="write the report and the grade sheet there")
        add("--json", action="store_true", help="print the standings as JSON")

    def handle(self, *, path: Path, out: Path | None, **options: Any) -> None:
        try:
            results = run_league(path, options["yardsticks"], read_terms(options), out)
            # First, so that an hour's play is not lost with a report that cannot be written.
            self.stdout.write(
                json.dumps(results.as_json()) if options["json"] else table_of(results)
            )
            if out:
                write_report(results, out)
        except LeagueError as error:
            raise CommandError("\n".join(map(plain, str(error).splitlines()))) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        if out and not options["json"]:
            self.stdout.write(f"\nThe report is at {out / 'index.html'}")
