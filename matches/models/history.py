"""What happened in a match. With the deck, the moves are the truth; the events narrate them."""

from typing import Any

from django.db import models
from django.db.models import Q

from matches.game.rules import CARDS, ROUNDS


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
