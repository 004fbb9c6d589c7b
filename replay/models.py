from django.db import models

from matches.models.base import OwnedByPerson


class Analysis(models.Model):
    """The estimates for a match that is over. Deleting a row only has them worked out again."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True)
    estimates = models.JSONField()

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.match}"


class PuzzlePick(OwnedByPerson):
    """The card that an account or a guest chose in one of a day's puzzles. It is final."""

    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    card = models.PositiveSmallIntegerField()
    is_right = models.BooleanField()
    picked_at = models.DateTimeField(null=True, help_text="Unknown for the oldest picks.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[owner, "day", "number"], name=f"one_pick_a_{owner}")
            for owner in ("user", "guest_digest")
        ]

    def __str__(self) -> str:
        return f"Card {self.card} in puzzle {self.number} of {self.day}"
