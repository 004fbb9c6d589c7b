from django.db import models


class Analysis(models.Model):
    """The estimates for a match that is over. Deleting a row only has them worked out again."""

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True)
    claimed_until = models.DateTimeField(help_text="Until then, some process is working on it.")
    estimates = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.match}"
