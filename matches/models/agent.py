from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from matches.identity import credentials
from matches.identity.names import MAX_NAME_LENGTH
from matches.identity.registered_names import NameKeyField, name_key, validate_name


class Agent(models.Model):
    """A program that its owner has registered, so that it has a history and a rating."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="agents")
    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    name_key = NameKeyField("name")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if Agent.objects.filter(name_key=name_key(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": "An agent has that name already. Choose another."})

    def issue_key(self) -> str:
        """A new API key. Only its digest is stored, so this is the one chance to show it."""
        key = credentials.new_agent_key()
        self.keys.create(digest=credentials.digest(key), ending=key[-4:])
        return key

    @classmethod
    def with_key(cls, key: str) -> "Agent | None":
        return cls.objects.filter(
            keys__digest=credentials.digest(key), keys__revoked_at=None, owner__is_active=True
        ).first()


class AgentKey(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="keys")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Lets its owner tell keys apart.")
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{credentials.AGENT_KEY_PREFIX}…{self.ending}"
