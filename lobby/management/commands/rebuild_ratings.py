from typing import Any

from lobby.ratings.rebuild import rebuild
from matches.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Work out every rating again from the finished matches. The server may keep running."

    def handle(self, *args: Any, **options: Any) -> None:
        report = rebuild()
        self.stdout.write(
            f"Rated matches: {report.matches:,}. Ratings corrected: {report.corrected_ratings:,}. "
            f"Seats corrected: {report.corrected_changes:,}."
        )
