from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from matches import codes
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity import credentials
from matches.identity.names import MAX_NAME_LENGTH
from matches.identity.players import Identity
from matches.models import Agent, Match, Seat

MOST_ENTRANTS = 256
MOST_ROUNDS = 255


class Tournament(models.Model):
    """Only `services` writes it, or its entrants and tables."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    class Format(models.TextChoices):
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"

    class Entry(models.TextChoices):
        PEOPLE = "people", "People"
        AGENTS = "agents", "Agents"
        BOTH = "both", "Both"

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    format = models.CharField(max_length=11, choices=Format)
    seats = models.PositiveSmallIntegerField(help_text="At the largest table.")
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Or until it is ended.")
    turn_ms = models.PositiveIntegerField("turn clock (ms)")
    entry = models.CharField(max_length=6, choices=Entry)
    pause_ms = models.PositiveIntegerField(null=True, help_text="Or the organiser starts rounds.")
    listed = models.BooleanField()

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    version = models.PositiveIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    # The organiser, in a browser. Whoever holds the token is one too.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    guest_digest = models.CharField(max_length=64, null=True, db_index=True)  # noqa: DJ001
    request_digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="tournament_seats_fit_its_format",
                condition=Q(format="swiss", seats__range=(MIN_SEATS, MAX_SEATS))
                | Q(format="round-robin", seats=MIN_SEATS),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:page", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status == Tournament.Status.FINISHED

    @property
    def organiser_token(self) -> str:
        prefix = credentials.ORGANISER_TOKEN_PREFIX
        return credentials.derived(prefix, self.code, self.created_at.isoformat())

    def is_run_by(self, caller: Identity) -> bool:
        return caller.owns(self) or caller.token_digest == credentials.digest(self.organiser_token)

    def admits(self, kind: str) -> bool:
        barred = Tournament.Entry.AGENTS if kind == Seat.Kind.HUMAN else Tournament.Entry.PEOPLE
        return self.entry != barred


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField(max_length=5, choices=Seat.Kind)
    withdrawn = models.BooleanField(default=False, help_text="Not paired until they return.")
    removed = models.BooleanField(default=False, help_text="And may not return.")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    agent = models.ForeignKey(Agent, models.SET_NULL, null=True)
    guest_digest = models.CharField(max_length=64, null=True, db_index=True)  # noqa: DJ001
    token_digest = models.CharField(max_length=64, blank=True, db_index=True)
    request_digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name=f"one_entry_for_each_{who}", fields=["tournament", who])
            for who in ("user", "agent", "guest_digest")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> Identity:
        return Identity(self.user_id, self.agent_id, self.guest_digest, self.token_digest or None)


class Table(models.Model):
    """A round's tables are saved together. Each then gets its match, and a crash loses none."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    seating = models.JSONField(help_text="Entrants' ids by seat, with null for the house bot.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="tournament_table")

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(name="one_such_table", fields=["tournament", "round", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"
