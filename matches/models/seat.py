from typing import Any, Self

from django.db import models
from django.db.models import Q

from matches.game.rules import MAX_SEATS
from matches.identity.names import MAX_NAME_LENGTH, name_key
from matches.models.base import OwnedByPlayer
from matches.models.match import Match


class SeatQuerySet(models.QuerySet["Seat"]):
    def live(self) -> Self:
        """Starts from the few matches that are not over, and not from anybody's long history."""
        return self.filter(match__in=Match.objects.live())


class Seat(OwnedByPlayer):
    class Kind(models.TextChoices):
        HUMAN = "human", "Person"
        AGENT = "agent", "Agent"
        BOT = "bot", "House bot"

    match = models.ForeignKey("Match", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(default="", help_text="For searches: SQLite folds only ASCII.")
    kind = models.CharField(max_length=5, choices=Kind)
    strategy = models.CharField(max_length=40, blank=True)
    program = models.ForeignKey(
        "Program", models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    bot_from_round = models.PositiveSmallIntegerField(
        null=True, help_text="Set when a house bot took over. The result still goes to the player."
    )

    revocations = models.PositiveIntegerField(
        default=0, help_text="When it rises, a socket must show again whose it is."
    )

    # The turn clock.
    misses = models.PositiveSmallIntegerField(default=0, help_text="Turns missed in a row.")
    has_left = models.BooleanField(default=False)
    returned_at = models.DateTimeField(null=True)

    # The result, kept beside the moves so that lists need not replay them. Null until the end.
    score = models.SmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    number_before = models.PositiveSmallIntegerField(
        null=True, help_text="In a rematch: its player's seat in the match before."
    )
    earlier_wins = models.PositiveIntegerField(default=0, help_text="In a series of rematches.")

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["-id"], name="seat_of_a_person", condition=Q(kind="human")),
            models.Index(
                fields=["former_owner"],
                name="seat_of_a_deleted_agent",
                condition=Q(former_owner__isnull=False),
            ),
            models.Index(
                fields=["program"], name="seat_of_a_program", condition=Q(program__isnull=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="seat_number_is_unique", fields=["match", "number"]),
            models.CheckConstraint(name="seat_number_in_range", condition=Q(number__lt=MAX_SEATS)),
            models.CheckConstraint(
                name="seat_has_strategy_only_if_bot",
                condition=(Q(kind="bot") & ~Q(strategy=""))
                | Q(kind__in=["human", "agent"], strategy=""),
            ),
            models.CheckConstraint(
                name="seat_has_one_sitter", condition=Q(user=None) | Q(agent=None)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or "name" in fields:
            self.name_key = name_key(self.name)
            options["update_fields"] = fields and [*fields, "name_key"]
        super().save(**options)

    @property
    def is_bot(self) -> bool:
        return self.kind == Seat.Kind.BOT

    @property
    def is_hosted(self) -> bool:
        """The server plays it with an author's program."""
        return bool(self.program_id) and not (self.is_bot or self.has_left)

    @property
    def is_on_the_clock(self) -> bool:
        """Those that the server plays wait only for the server, so their time never runs out."""
        return not (self.is_bot or self.is_hosted)

    @property
    def is_always_ready(self) -> bool:
        """It takes a rematch at once, since it is nobody's to ask and never busy."""
        return self.is_bot or (self.is_hosted and not self.agent_id)

    @property
    def was_challenged(self) -> bool:
        """The server seated this online agent, which therefore fetched no token."""
        return bool(self.agent_id and not self.token_digest and not self.revocations)

    @property
    def is_forgotten(self) -> bool:
        """Nobody can hold it any more, as when its account has been deleted."""
        return not (self.is_always_ready or self.identity.columns())
