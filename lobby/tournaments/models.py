from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.identity import credentials
from matches.identity.names import MAX_NAME_LENGTH, REMOVED_NAME
from matches.identity.players import Identity
from matches.models import Match, Program, Seat
from matches.models.base import OwnedByPerson, OwnedByPlayer, Versioned

MOST_ENTRANTS = 256
MOST_ROUNDS = 255
ENTRANT_TOKEN_PREFIX = "lae_"
ORGANISER_TOKEN_PREFIX = "lao_"


class Tournament(Versioned, OwnedByPerson):
    """Its owner is its organiser, as is whoever has its token. Only `services` writes it."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("tournament", "Waiting")
        PLAYING = "playing", pgettext_lazy("tournament", "Playing")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")

    class Format(models.TextChoices):
        SWISS = "swiss", pgettext_lazy("tournament format", "Swiss")
        ROUND_ROBIN = "round-robin", pgettext_lazy("tournament format", "Round robin")

    class Entry(models.TextChoices):
        PEOPLE = "people", gettext_lazy("People")
        AGENTS = "agents", gettext_lazy("Agents")
        BOTH = "both", pgettext_lazy("people and agents", "Both")

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    format = models.CharField(max_length=11, choices=Format)
    seats = models.PositiveSmallIntegerField(help_text="At the largest table.")
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Or until it is ended.")
    turn_ms = models.PositiveIntegerField("turn clock (ms)")
    entry = models.CharField(max_length=6, choices=Entry)
    pause_ms = models.PositiveIntegerField(null=True, help_text="Or the organiser starts rounds.")
    listed = models.BooleanField()
    made_up_names = models.BooleanField(default=False, help_text="Once chosen, it stays.")
    door_closed = models.BooleanField(default=False, help_text="Nobody new may enter.")

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    round = models.PositiveSmallIntegerField(default=0)
    resting = models.JSONField(default=list, help_text="Ids of those with no table this round.")
    cards_played = models.JSONField(default=dict, help_text="By stake, the times for each card.")
    next_round_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, help_text="Finished, with every result in.")

    request_digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    tokens_replaced = models.PositiveIntegerField(default=0)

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
    def is_round_robin(self) -> bool:
        return self.format == Tournament.Format.ROUND_ROBIN

    @property
    def lists_matches(self) -> bool:
        """A listed match shows on its players' profiles, which would tell who has which name."""
        return self.listed and not self.made_up_names

    @property
    def rounds_left(self) -> int:
        """At the most, after the present one."""
        return (self.rounds or MOST_ROUNDS) - self.round

    @property
    def organiser_token(self) -> str:
        proof = f"{self.created_at.isoformat()}{self.tokens_replaced or ''}"
        return credentials.derived(ORGANISER_TOKEN_PREFIX, self.code, proof)

    def is_run_by(self, identity: Identity) -> bool:
        return identity.owns(self) or identity.token_digest == credentials.digest(
            self.organiser_token
        )

    def admits(self, kind: str) -> bool:
        barred = Tournament.Entry.AGENTS if kind == Seat.Kind.HUMAN else Tournament.Entry.PEOPLE
        return self.entry != barred


class Entrant(OwnedByPlayer):
    class WhyOut(models.TextChoices):
        ASKED = "asked", "Asked to sit out"
        LEFT = "left", "Left a match"
        ABSENT = "absent", "Never came to a match"
        OWNER = "owner", "Set aside by its owner"
        DELETED = "deleted", "Deleted"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    own_name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Behind a made-up one. For the organiser."
    )
    kind = models.CharField(max_length=5, choices=Seat.Kind)
    program = models.OneToOneField(
        Program, models.RESTRICT, null=True, help_text="If the server plays the entry."
    )
    why_out = models.CharField(
        max_length=7, choices=WhyOut, blank=True, help_text="Not paired until they return."
    )
    removed = models.BooleanField(default=False, help_text="Until the organiser undoes it.")
    last_round = models.PositiveSmallIntegerField(
        null=True, help_text="That they were there for, if gone when a round robin ended."
    )
    dropped_out = models.BooleanField(default=False, help_text="Never returned to a round robin.")

    # The sums of their bookings that count, so that no page reads the history.
    points = models.PositiveIntegerField(default=0, help_text="In twelfths.")
    score = models.IntegerField(default=0)
    played = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["token_digest"], name="entrant_by_token"),
            models.Index(fields=["former_owner"], name="entrant_of_a_deleted_agent"),
        ]
        constraints = [
            models.UniqueConstraint(name=f"one_entry_for_each_{who}", fields=["tournament", who])
            for who in ("user", "agent", "guest_digest")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_nobodys(self) -> bool:
        return not (self.program_id or self.identity.columns())

    @property
    def player(self) -> Identity:
        """Who holds its seats. A person who has entered a bot does not play its matches."""
        if self.program_id:
            return Identity(agent_id=self.agent_id, token_digest=self.token_digest or None)
        return self.identity

    @property
    def shown_name(self) -> str:
        return REMOVED_NAME if self.removed else self.name

    @property
    def withdrawn(self) -> bool:
        return bool(self.why_out)

    @property
    def is_present(self) -> bool:
        return not (self.why_out or self.removed)

    @property
    def is_expected(self) -> bool:
        """Here, or able to come back."""
        return not self.removed and self.why_out != Entrant.WhyOut.DELETED

    @property
    def is_discounted(self) -> bool:
        """In a round robin their meetings count for nobody."""
        return self.removed or self.dropped_out


class Table(models.Model):
    """A round's tables are saved together. Each then gets its match, and a crash loses none."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    seating = models.JSONField(help_text="Entrants' ids by seat, with null for the house bot.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="tournament_table")
    scores = models.JSONField(default=list, help_text="By seat, once its match is finished.")
    absent = models.JSONField(default=list, help_text="The seats that earned nothing.")

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(name="one_such_table", fields=["tournament", "round", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class BookingQuerySet(models.QuerySet["Booking"]):
    def counted_in(self, tournament: Tournament) -> Self:
        played = self.filter(entrant__tournament=tournament, played=True)
        if not tournament.is_round_robin:
            return played
        discounted = tournament.entrants.filter(Q(removed=True) | Q(dropped_out=True))
        return played.exclude(table__in=self.filter(entrant__in=discounted).values("table"))


class Booking(models.Model):
    """An entrant's seat at a table, and what it earned."""

    table = models.ForeignKey(Table, models.CASCADE, "bookings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, "bookings")
    seat = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField(default=0, help_text="In twelfths.")
    score = models.SmallIntegerField(default=0)
    played = models.BooleanField(default=False)

    objects = BookingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_booking_a_seat", fields=["table", "seat"])]

    def __str__(self) -> str:
        return f"{self.table}, seat {self.seat}"
