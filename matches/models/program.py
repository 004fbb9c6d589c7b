from django.db import models
from django.utils import timezone

from matches.models.base import OwnedByPerson


class Program(OwnedByPerson):
    """An author's source, handed to the server to play. The text never changes, and is private.

    A seat names the one that plays it. The setting `PROGRAM_PLAYER` names what runs it.
    """

    class WhyStopped(models.TextChoices):
        FAILING = "failing", "It kept failing"
        ADMIN = "admin", "An admin stopped it"

    source = models.TextField()
    agent = models.ForeignKey("Agent", models.CASCADE, null=True, related_name="programs")
    version = models.PositiveIntegerField(default=1, help_text="Of its agent, or of its entry.")
    created_at = models.DateTimeField(default=timezone.now)
    why_stopped = models.CharField(max_length=7, choices=WhyStopped, blank=True)

    faults = models.PositiveIntegerField(default=0, help_text="Moves that cost a random card.")
    last_fault = models.JSONField(default=dict, help_text="Its error, line, match and round.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_program_a_version", fields=["agent", "version"])
        ]

    def __str__(self) -> str:
        return f"Program {self.pk}"
