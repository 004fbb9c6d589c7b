from typing import Any

from django.db import models
from django.utils import timezone

from lobby.workshop.opponents import OPPONENTS
from matches.display.house_bots import HouseBot
from matches.game.rules import ROUNDS
from matches.models import Seat
from matches.models.base import OwnedByPerson
from matches.runtime.database import writes

MOST_RANDOM_SHARE = 0.1
SOURCES_PER_BATCH = 20


class Version(OwnedByPerson):
    """What somebody had in the editor. Each tab writes versions of its own, so none is lost."""

    tab = models.CharField(max_length=64, help_text="Made up by the page that wrote it.")
    edit = models.PositiveIntegerField(default=0, help_text="Tells a late request from a new one.")
    source = models.TextField()
    is_final = models.BooleanField(
        default=False, help_text="It was run, so it is not written over."
    )
    begun_at = models.DateTimeField(default=timezone.now)
    saved_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-saved_at", "-pk"]

    def __str__(self) -> str:
        return f"Version {self.pk}"


class Report(models.Model):
    """How a version did in its latest test against one house strategy."""

    version = models.ForeignKey(Version, models.CASCADE, "reports", db_index=False)
    against = models.CharField(max_length=40)
    made_at = models.DateTimeField(default=timezone.now)
    won = models.PositiveSmallIntegerField()
    drawn = models.PositiveSmallIntegerField()
    lost = models.PositiveSmallIntegerField()
    faults = models.PositiveSmallIntegerField()
    has_beaten = models.BooleanField(help_text="By more than luck would explain.")
    details = models.JSONField(help_text="See `lobby.workshop.reports`.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_report_an_opponent", fields=["version", "against"])
        ]

    def __str__(self) -> str:
        return f"{self.version} against {self.against}"

    @property
    def opponent(self) -> HouseBot:
        return OPPONENTS[self.against]

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def is_its_own(self) -> bool:
        """With more random cards than this, the score is too much chance's to judge it by."""
        return self.faults <= MOST_RANDOM_SHARE * self.games * ROUNDS

    @property
    def score(self) -> int:
        """Out of 100, with a draw as half a win."""
        return round(100 * (self.won + self.drawn / 2) / self.games)


class Memory(models.Model):
    """A program's globals in a match under way. It is saved with each of that seat's bids."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    dump = models.BinaryField()

    def __str__(self) -> str:
        return f"Memory of seat {self.pk}"


def delete_in_batches(rows: models.QuerySet[Any]) -> None:
    """Each batch is judged again as it goes, since a row may be wanted by then."""
    while ids := list(rows.values_list("pk", flat=True)[:SOURCES_PER_BATCH]):
        writes(rows.filter(pk__in=ids).delete)()
