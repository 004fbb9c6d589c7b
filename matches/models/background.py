"""What processes tell one another through the database."""

from django.db import models
from django.utils import timezone

from matches import codes


class Heartbeat(models.Model):
    """One row: when any sweeper last ran while a match was in play."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Swept at {self.at}"


class Audience(models.Model):
    """How many spectators of a match one source has seen. A dead source's rows expire."""

    code = models.CharField(max_length=codes.LENGTH)
    source = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_audience_a_source", fields=["code", "source"])
        ]

    def __str__(self) -> str:
        return f"{self.size} watching {self.code}"


class Job(models.Model):
    """Work that outlasts a request. The row lasts until it is done: see `matches.workers.jobs`."""

    task = models.CharField(max_length=40)
    key = models.CharField(max_length=64, help_text="What it works on.")
    arguments = models.JSONField(default=dict)
    queued_at = models.DateTimeField(default=timezone.now, help_text="The earliest goes first.")
    claimed_at = models.DateTimeField(null=True, help_text="Renewed while a process works on it.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_job_a_key", fields=["task", "key"])]

    def __str__(self) -> str:
        return f"{self.task} ({self.key:.12})"
