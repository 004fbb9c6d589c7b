from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy

from matches.identity.names import (
    MAX_NAME_LENGTH,
    RegisteredName,
    clean_name,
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


class User(auth.AbstractUser, RegisteredName):
    NAME_FIELD = "username"
    NAME_TAKEN = gettext_lazy("That name is taken. Choose another, or sign in if it is yours.")

    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )

    objects: ClassVar[UserManager] = UserManager()

    def clean(self) -> None:
        # Django's own does not call on to the next class.
        super().clean()
        RegisteredName.clean(self)

    def get_absolute_url(self) -> str:
        return reverse("accounts:player", args=[self.username])

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return clean_name(username or "")
