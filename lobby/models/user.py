from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from matches.identity.names import MAX_NAME_LENGTH, clean_name
from matches.identity.registered_names import NameKeyField, name_key, validate_name

NAME_TAKEN = "That name is taken. Choose another, or sign in if it is yours."


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Every sign-in comes through here, and so does `createsuperuser`."""
        return self.get(name_key=name_key(username or ""))


class User(auth.AbstractUser):
    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField("username")

    objects: ClassVar[UserManager] = UserManager()

    def get_absolute_url(self) -> str:
        return reverse("lobby:player", args=[self.username])

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return clean_name(username or "")

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
