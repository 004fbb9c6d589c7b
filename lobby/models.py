"""Django looks for an app's models here, so this imports those of the lobby's parts."""

from django.db import models

import lobby.accounts.models
import lobby.ratings.models
import lobby.workshop.models  # noqa: F401
from matches import codes
from matches.identity.names import MAX_NAME_LENGTH
from matches.models.base import OwnedByPerson


class Seeker(OwnedByPerson):
    """A person who wants another to play, for as long as their page keeps saying so."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    seen_at = models.DateTimeField()
    code = models.CharField(max_length=codes.LENGTH, blank=True, help_text="Once they have met.")

    def __str__(self) -> str:
        return self.name
