"""The columns that several apps' models share."""

from datetime import datetime
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches import codes
from matches.identity.players import Identity
from matches.models.agent import Agent


class Versioned(models.Model):
    """Something that people follow as it changes. `matches.live.hub` tells them of each version."""

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @classmethod
    def locked(cls, **lookup: Any) -> models.QuerySet[Self]:
        """Until the transaction ends. SQLite locked the whole database when that began."""
        return cls._default_manager.select_for_update(no_key=True).filter(**lookup)

    def advance(self, now: datetime) -> None:
        self.version += 1
        self.changed_at = now


class OwnedByPerson(models.Model):
    """A row of an account or a guest. Its app's `AccountHook` keeps it in step with them."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="%(class)ss"
    )
    guest_digest = models.CharField(max_length=64, null=True, db_index=True)  # noqa: DJ001

    class Meta:
        abstract = True

    @property
    def identity(self) -> Identity:
        return Identity(user_id=self.user_id, guest_digest=self.guest_digest)


class OwnedByPlayer(OwnedByPerson):
    """Or else of a registered agent, or of whoever bears its token."""

    agent = models.ForeignKey(
        "matches.Agent", models.SET_NULL, null=True, related_name="%(class)ss"
    )
    former_owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Of its agent, once that is deleted.",
    )
    token_digest = models.CharField(max_length=64, blank=True)
    request_digest = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    class Meta:
        abstract = True

    @property
    def identity(self) -> Identity:
        return Identity(self.user_id, self.agent_id, self.guest_digest, self.token_digest or None)

    @classmethod
    def of_account(cls, user_id: int) -> models.QuerySet[Self]:
        """Its own, and those of its agents past and present."""
        agents = Agent.objects.filter(owner=user_id)
        is_its = Q(user=user_id) | Q(agent__in=agents) | Q(former_owner=user_id)
        return cls._default_manager.filter(is_its)
