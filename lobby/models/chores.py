"""Work on an account that is too long for one request. A row lasts until its work is done."""

from django.conf import settings
from django.db import models


class Handover(models.Model):
    """A guest has signed in, and some of their matches are not yet the account's."""

    guest_digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"A guest's matches, for {self.user}"


class Deletion(models.Model):
    """An account is closed, and some of its seats are not yet anonymous."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return f"Deletion of {self.user}"
