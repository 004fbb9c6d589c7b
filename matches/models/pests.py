"""What people do about a pest: remove them from a table, block them, or report their name."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.identity.names import MAX_NAME_LENGTH
from matches.identity.players import Identity
from matches.models.base import OwnedByPerson


class AboutPlayer(models.Model):
    """A row about an account or a guest. An agent's owner answers for it.

    With neither, it is about an unregistered program.
    """

    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="As it was shown.")
    their_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    their_guest_digest = models.CharField(max_length=64, null=True, db_index=True)  # noqa: DJ001
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        # Never the name, which the admin's history would keep after its account has gone.
        return f"{str(self._meta.verbose_name).capitalize()} {self.pk}"

    @classmethod
    def about(cls, player: Identity) -> models.QuerySet[Self]:
        columns = {
            "their_user": player.user_id,
            "their_user__agents": player.agent_id,
            "their_guest_digest": player.guest_digest,
        }
        known = {name: value for name, value in columns.items() if value}
        return cls._default_manager.filter(Q(**known, _connector=Q.OR) or Q(pk__in=[]))


class Removal(AboutPlayer):
    """The host has sent them from this table, or from one that it is a rematch of."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="removals")


class Leaver(AboutPlayer):
    """They sat at this table and left before the start, and can still be reported or blocked."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="leavers")


class Block(AboutPlayer, OwnedByPerson):
    """Its owner is never paired with them, nor joined by them."""


class PlayerReport(AboutPlayer, OwnedByPerson):
    """Its owner is shown the name no more, and has asked an admin to look at it."""

    class Status(models.TextChoices):
        OPEN = "open"
        RENAMED = "renamed"
        SUSPENDED = "suspended"
        DISMISSED = "dismissed"
        WITHDRAWN = "withdrawn"

    their_agent = models.ForeignKey("Agent", models.SET_NULL, null=True, related_name="+")
    their_token_digest = models.CharField(max_length=64, blank=True)
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")
    parent_url = models.CharField(max_length=40, blank=True, help_text="Of their tournament.")
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    hides_name = models.BooleanField(default=True, help_text="Until its owner takes it back.")

    class Meta:
        verbose_name = "report"

    @classmethod
    def suspending(cls, guest: Identity) -> models.QuerySet[Self]:
        """Those for which an admin has suspended this browser's guests."""
        return cls.about(guest).filter(status=cls.Status.SUSPENDED, their_user=None)

    @property
    def player(self) -> Identity:
        """Who goes by the name."""
        if self.their_agent_id:
            return Identity(agent_id=self.their_agent_id)
        token = self.their_token_digest or None
        return Identity(self.their_user_id, None, self.their_guest_digest, token)
