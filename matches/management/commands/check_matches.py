from typing import Any

from django.core.management import CommandError

from matches.management.base import DatabaseCommand
from matches.models import Match
from matches.records import audit
from matches.refusals import NoSuchMatch


class Command(DatabaseCommand):
    help = "Re-derive every stored match from its moves, and report any difference."

    def handle(self, *args: Any, **options: Any) -> None:
        codes = list(Match.objects.order_by("pk").values_list("code", flat=True))
        differing = 0
        for code in codes:
            try:
                found = audit.differences(code)
            except NoSuchMatch:
                continue  # It has just been pruned.
            differing += bool(found)
            for difference in found:
                self.stdout.write(f"{code}: {difference}")
        if differing:
            raise CommandError(
                f"Matches that differ from their moves: {differing} of {len(codes)}."
            )
        self.stdout.write(f"Matches checked: {len(codes)}. All agree with their moves.")
