import time
from argparse import ArgumentParser
from datetime import datetime, timedelta
from typing import Any

from django.core.management import CommandError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from lobby.accounts import lifecycle
from matches.management.base import DatabaseCommand
from matches.models import Match, Seat
from matches.runtime.database import batches, writes

DAYS = range(1, 36_501)


MATCHES_PER_BATCH = 50
# As long as the longest that SQLite lets a waiting writer sleep, so the server gets its turn.
PAUSE_SECONDS = 0.1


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
            count = unneeded(ended_before).count()
            kept = Match.objects.count() - count
            self.stdout.write(f"Matches that would be removed: {count:,}. To be kept: {kept:,}.")
        else:
            count = prune(ended_before)
            self.stdout.write(f"Matches removed: {count:,}. Kept: {Match.objects.count():,}.")


def unneeded(ended_before: datetime) -> QuerySet[Match]:
    needed_seats = Seat.objects.filter(
        Q(user__isnull=False)
        | Q(agent__isnull=False)
        | Q(guest_digest__in=lifecycle.join.jobs().values("key"))
        | Q(rating_change__isnull=False),
        match=OuterRef("pk"),
    )
    old = Match.objects.filter(~Exists(needed_seats), ended_at__lt=ended_before, parent_url="")
    return old.exclude(rated=True, status=Match.Status.FINISHED)


def prune(ended_before: datetime) -> int:
    """Returns how many went. Each batch is whole, so it may be interrupted and run again."""
    doomed = list(unneeded(ended_before).order_by("pk").values_list("code", flat=True))
    links = _rematch_links()
    removed = 0
    for number, batch in enumerate(batches(doomed, MATCHES_PER_BATCH)):
        if number:
            time.sleep(PAUSE_SECONDS)
        removed += _remove(list(batch), ended_before, links)
    return removed


def _rematch_links() -> dict[str, list[int]]:
    """By code, the matches that name it. The columns have no index, so they are read once."""
    links: dict[str, list[int]] = {}
    linking = Match.objects.exclude(follows="", rematch_code="")
    for pk, *codes in linking.values_list("pk", "follows", "rematch_code"):
        for code in filter(None, codes):
            links.setdefault(code, []).append(pk)
    return links


@writes
def _remove(codes: list[str], ended_before: datetime, links: dict[str, list[int]]) -> int:
    # Judged again under the lock, since a guest may have signed in meanwhile.
    list(Match.objects.filter(code__in=codes).select_for_update().values("pk"))
    gone = list(unneeded(ended_before).filter(code__in=codes).values_list("code", flat=True))
    # A freed code may go to a stranger's table.
    linking = Match.objects.filter(pk__in=[pk for code in gone for pk in links.get(code, ())])
    linking.filter(follows__in=gone).update(follows="")
    linking.filter(rematch_code__in=gone).update(rematch_code="", rematch_has_started=False)
    Match.objects.filter(code__in=gone).delete()
    return len(gone)
