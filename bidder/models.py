from typing import TypedDict

from django.conf import settings
from django.db import models
from django.db.models import Count, F, Max, Q
from django.urls import reverse
from django.utils.translation import gettext

from bidder import rules


class Record(TypedDict):
    """A player's results at one size of sale. A draw is a loss, and only a win sets the best."""

    wins: int
    losses: int
    best: int | None


class SaleQuerySet(models.QuerySet["Sale"]):
    def records(self, opponent: str = rules.CLASSIC) -> dict[str, Record]:
        """The record against one opponent at every size, smallest first."""
        won = Q(total__gt=F("computer_total"))
        against = self.filter(opponent=opponent)
        rows = against.values_list("size").annotate(
            wins=Count("pk", filter=won),
            losses=Count("pk", filter=~won),
            best=Max("total", filter=won),
        )
        records = {size: Record(wins=0, losses=0, best=None) for size in rules.SIZES}
        for size, wins, losses, best in rows:
            records[size] = Record(wins=wins, losses=losses, best=best)
        return records

    def records_by_opponent(self) -> dict[str, dict[str, Record]]:
        """The records against each opponent that has been played."""
        played = set(self.order_by().values_list("opponent", flat=True).distinct())
        return {key: self.records(key) for key in rules.OPPONENTS if key in played}


class Sale(models.Model):
    """A finished sale. The lots and bids are the truth; the totals come from replaying them."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="bidder_sales"
    )
    key = models.UUIDField(
        help_text="Chosen by the browser, so that a sale sent twice is kept once."
    )
    size = models.CharField(
        max_length=6, choices=[(key, size.name) for key, size in rules.SIZES.items()]
    )
    opponent = models.CharField(
        max_length=7, choices=rules.OPPONENTS, default=rules.CLASSIC, db_default=rules.CLASSIC
    )
    lots = models.JSONField()
    bids = models.JSONField()
    computer_bids = models.JSONField()
    total = models.PositiveSmallIntegerField()
    computer_total = models.PositiveSmallIntegerField()
    finished_at = models.DateTimeField(help_text="By the player's own clock.")
    saved_at = models.DateTimeField(auto_now_add=True)

    objects = SaleQuerySet.as_manager()

    class Meta:
        ordering = ["-finished_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "key"], name="bidder_sale_saved_once"),
            models.CheckConstraint(
                condition=Q(size__in=list(rules.SIZES)), name="bidder_sale_has_a_known_size"
            ),
            models.CheckConstraint(
                condition=Q(opponent__in=list(rules.OPPONENTS)),
                name="bidder_sale_has_a_known_opponent",
            ),
        ]

    def __str__(self) -> str:
        result = {
            "won": gettext("Won, %(total)s to %(other)s"),
            "lost": gettext("Lost, %(total)s to %(other)s"),
            "drawn": gettext("Drawn, %(total)s to %(other)s"),
        }[self.outcome] % {"total": self.total, "other": self.computer_total}
        return f"{self.get_size_display()} · {self.get_opponent_display()} · {result}"

    def get_absolute_url(self) -> str:
        return reverse("bidder:sale", args=[self.key])

    @property
    def outcome(self) -> str:
        return rules.outcome_of(self.total, self.computer_total)
