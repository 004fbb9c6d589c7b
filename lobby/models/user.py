from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse

from matches.identity.names import MAX_NAME_LENGTH, clean_name
from matches.identity.registered_names import (
    RegisteredName,
    name_key,
    named,
    validate_name,
)


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        """Every sign-in comes through here, and so does `createsuperuser`."""
        if user := named(self.all(), username or ""):
            return user
        raise self.model.DoesNotExist

    def named_like(self, typed: str) -> models.QuerySet["User"]:
        """By any part of the name, however it is typed."""
        return self.filter(name_key__contains=name_key(typed))


class User(RegisteredName, auth.AbstractUser):
    NAME_FIELD = "username"
    NAME_TAKEN = "That name is taken. Choose another, or sign in if it is yours."

    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):
        pass

    def get_absolute_url(self) -> str:
        return reverse("lobby:player", args=[self.username])

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return clean_name(username or "")
