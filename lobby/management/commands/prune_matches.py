from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.utils import timezone

from lobby import pruning
from matches.management.base import DatabaseCommand
from matches.models import Match

DAYS = range(1, 36_501)


class Command(DatabaseCommand):
    help = (
        "Remove old matches that are in no account's history, rating or tournament. "
        "The server may keep running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--older-than", type=int, required=True, metavar="DAYS", help="since the match ended"
        )
        parser.add_argument("--dry-run", action="store_true", help="count them, and remove nothing")

    def handle(self, *args: Any, older_than: int, dry_run: bool, **options: Any) -> None:
        if older_than not in DAYS:
            raise CommandError(f"--older-than takes {DAYS[0]} to {DAYS[-1]:,} days.")
        ended_before = timezone.now() - timedelta(days=older_than)
        if dry_run:
            count = pruning.unneeded(ended_before).count()
            kept = Match.objects.count() - count
            self.stdout.write(f"Matches that would be removed: {count:,}. To be kept: {kept:,}.")
        else:
            count = pruning.prune(ended_before)
            self.stdout.write(f"Matches removed: {count:,}. Kept: {Match.objects.count():,}.")
