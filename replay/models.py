from django.conf import settings
from django.db import models

from replay.review.estimates import Estimates


class Analysis(models.Model):
    """The estimates for a match that is over. Deleting a row only has them worked out again."""

    NEWEST_FIELD = "grades"
    """Estimates without it are an earlier release's."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True)
    claimed_until = models.DateTimeField(help_text="Until then, some process is working on it.")
    estimates = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.match}"

    @property
    def current(self) -> Estimates | None:
        return self.estimates if self.NEWEST_FIELD in (self.estimates or {}) else None


class PuzzlePick(models.Model):
    """The card that an account or a guest chose in one of a day's puzzles. It is final."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    guest_digest = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001
    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    card = models.PositiveSmallIntegerField()
    is_right = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[holder, "day", "number"], name=f"one_pick_a_{holder}")
            for holder in ("user", "guest_digest")
        ]

    def __str__(self) -> str:
        return f"Card {self.card} in puzzle {self.number} of {self.day}"
