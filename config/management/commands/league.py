"""It is here because `bots` knows no Django, and no app may import `bots`."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.league.command import run_league
from bots.league.entrants import LeagueError
from bots.league.options import add_terms, read_terms
from bots.league.words import plain, table_of


class Command(BaseCommand):
    help = "Plays every bot in a folder or a zip against every other, and ranks them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("path", type=Path, metavar="PATH", help="holds a .py file or a folder for each entrant")
        add_terms(parser)
        add("--out", type=Path, metavar="DIR", help="write the report and the grade sheet there")
        add("--json", action="store_true", help="print the standings as JSON")

    def handle(self, *, path: Path, out: Path | None, **options: Any) -> None:
        try:
            results = run_league(path, options["house"] or (), read_terms(options), out)
        except LeagueError as error:
            raise CommandError("\n".join(map(plain, str(error).splitlines()))) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        self.stdout.write(json.dumps(results.as_json()) if options["json"] else table_of(results))
        if out and not options["json"]:
            self.stdout.write(f"\nThe report is at {out / 'index.html'}")
