from collections.abc import Collection
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from matches.identity import credentials
from matches.identity.names import MAX_NAME_LENGTH, RegisteredName, validate_name

HOSTED_MATCHES = 32
"""At once, so that a whole class can play one agent."""


class AgentQuerySet(models.QuerySet["Agent"]):
    def online(self) -> Self:
        is_online = Q(online_until__gt=timezone.now(), accepts__gt=0)
        if settings.HOSTING:
            is_online |= Q(program__isnull=False)
        return self.filter(is_online, owner__is_active=True)


class Agent(RegisteredName):
    """A program that its owner has registered, so that it has a history and a rating."""

    NAME_FIELD = "name"
    NAME_TAKEN = gettext_lazy("An agent has that name already. Choose another.")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="agents")
    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    created_at = models.DateTimeField(default=timezone.now)

    # What its last call to /api/turns said, and how long that is believed.
    accepts = models.PositiveSmallIntegerField(default=0, help_text="Matches at once.")
    plays_ladder = models.BooleanField(default=False)
    online_until = models.DateTimeField(null=True, blank=True, db_index=True)
    online_with = models.CharField(max_length=64, blank=True, help_text="The digest of a key.")
    paired_at = models.DateTimeField(null=True, blank=True, help_text="By the ladder.")

    program = models.ForeignKey(
        "Program", models.SET_NULL, null=True, blank=True, related_name="+", help_text="If hosted."
    )
    ladder_matches_left = models.PositiveSmallIntegerField(default=0, help_text="If hosted.")

    objects = AgentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def hosted_program_id(self) -> int | None:
        return self.program_id if settings.HOSTING else None

    @property
    def is_hosted(self) -> bool:
        return self.hosted_program_id is not None

    @property
    def is_online(self) -> bool:
        is_calling = self.accepts and self.online_until and self.online_until > timezone.now()
        return self.is_hosted or bool(is_calling)

    @property
    def most_matches(self) -> int:
        return HOSTED_MATCHES if self.is_hosted else self.accepts

    def issue_key(self, request_key: str = "") -> str:
        """A new API key. Only its digest is stored, so only a repeated request shows it again."""
        key = self.key_for(request_key) if request_key else credentials.new_agent_key()
        self.keys.create(digest=credentials.digest(key), ending=key[-4:])
        return key

    def key_for(self, request_key: str) -> str:
        return credentials.derived(credentials.AGENT_KEY_PREFIX, f"agent {self.pk}", request_key)

    @classmethod
    def by_key_digest(cls, digests: Collection[str]) -> dict[str, "Agent"]:
        keys = AgentKey.objects.working().filter(digest__in=digests).select_related("agent")
        return {key.digest: key.agent for key in keys}


class AgentKeyQuerySet(models.QuerySet["AgentKey"]):
    def working(self) -> Self:
        return self.filter(revoked_at=None, agent__owner__is_active=True)


class AgentKey(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="keys")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Lets its owner tell keys apart.")
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = AgentKeyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{credentials.AGENT_KEY_PREFIX}…{self.ending}"
