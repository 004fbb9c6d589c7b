"""A match and what happened in it. With the deck, the moves are the truth."""

from typing import Any, Self

from django.db import models
from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils import timezone

from matches import codes
from matches.game.rules import CARDS, MAX_SEATS, MIN_SEATS, ROUNDS
from matches.models.base import Versioned


class MatchQuerySet(models.QuerySet["Match"]):
    def live(self) -> Self:
        return self.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])

    def open_to_join(self) -> Self:
        """Listed tables with a free seat, newest first."""
        return (
            self.filter(status=Match.Status.WAITING, listed=True, door_closed=False)
            .alias(taken=Count("seats"))
            .filter(taken__lt=F("seat_count"))
            .order_by("-pk")
            .prefetch_related("seats")
        )


class Match(Versioned):
    """One table, from its waiting room to its result. Only `matches.services` writes it.

    Its version is the number of its last event.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class CalledOff(models.TextChoices):
        NO_SHOW = "no_show", "A player went before their first bid"
        NO_OPPONENT = "no_opponent", "Those whom a rematch waited for did not come"

    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    seat_count = models.PositiveSmallIntegerField()
    host = models.PositiveSmallIntegerField(null=True, default=0, help_text="A seat's number.")
    listed = models.BooleanField(default=True)
    door_closed = models.BooleanField(default=False, help_text="See `matches.services.door`.")
    auto_start = models.BooleanField(default=True)
    rated = models.BooleanField(default=False, help_text="Fixed at the start.")
    turn_ms = models.PositiveIntegerField("turn clock (ms)")
    rematch_code = models.CharField(max_length=codes.LENGTH, blank=True)
    rematch_has_started = models.BooleanField(default=False)
    follows = models.CharField(max_length=codes.LENGTH, blank=True, help_text="Is a rematch of.")
    needs_first_bids = models.BooleanField(
        default=False, help_text="It started unasked, so its people may never have seen it."
    )
    called_off = models.CharField(
        max_length=11, choices=CalledOff, blank=True, help_text="Why the server abandoned it."
    )
    parent_url = models.CharField(
        max_length=40, blank=True, help_text="The page of whatever arranged it."
    )

    # Secret until the match is over. The deck is its values joined by commas, as in the commitment.
    deck = models.CharField(max_length=32, blank=True)
    salt = models.CharField(max_length=32, blank=True)

    # The turn clock's facts; `matches.records.clock` turns them into deadlines.
    round = models.PositiveSmallIntegerField(default=0)
    clock_started_at = models.DateTimeField(null=True)
    waited_on_since = models.DateTimeField(null=True)
    hurried_until = models.DateTimeField(null=True, help_text="The open round ends by then.")
    due_at = models.DateTimeField(null=True, help_text="When the sweeper next looks at it.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "ended_at"], name="match_by_status"),
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
        ]
        constraints = [
            models.CheckConstraint(
                name="match_seat_count_in_range",
                condition=Q(seat_count__range=(MIN_SEATS, MAX_SEATS)),
            ),
            models.CheckConstraint(
                name="match_round_fits_status",
                condition=Q(status="waiting", round=0, deck="")
                | (Q(status="playing", round__range=(1, ROUNDS)) & ~Q(deck=""))
                | (Q(status="finished", round=ROUNDS) & ~Q(deck=""))
                | Q(status="abandoned", round__lte=ROUNDS),
            ),
            models.CheckConstraint(
                name="match_is_due_until_it_ends",
                condition=Q(status__in=["waiting", "playing"], due_at__isnull=False, ended_at=None)
                | Q(status__in=["finished", "abandoned"], due_at=None, ended_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("matches:table", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status in (Match.Status.FINISHED, Match.Status.ABANDONED)

    @property
    def counts_for_ratings(self) -> bool:
        return self.rated and self.status != Match.Status.ABANDONED

    @property
    def prizes(self) -> list[int]:
        return [int(prize) for prize in self.deck.split(",")] if self.deck else []


class Move(models.Model):
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="moves", db_index=False)
    round = models.PositiveSmallIntegerField()
    card = models.PositiveSmallIntegerField()
    auto = models.BooleanField(default=False, help_text="The clock played it.")
    version = models.PositiveIntegerField(help_text="The first version of the match to hold it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_move_a_round", fields=["seat", "round"]),
            models.UniqueConstraint(name="a_card_is_played_once", fields=["seat", "card"]),
            models.CheckConstraint(
                name="move_in_range",
                condition=Q(round__range=(1, ROUNDS), card__range=(CARDS[0], CARDS[-1])),
            ),
        ]

    def __str__(self) -> str:
        # Never the card, which may still be sealed.
        return f"Bid in round {self.round}"


class Event(models.Model):
    """A line of the public log. It names seats by number, and never holds a secret."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    type = models.CharField(max_length=24)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(name="event_seq_is_unique", fields=["match", "seq"])]

    def __str__(self) -> str:
        return f"{self.seq}: {self.type}"

    def as_entry(self) -> dict[str, Any]:
        at = self.at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return {"seq": self.seq, "at": at, "type": self.type, **self.details}
