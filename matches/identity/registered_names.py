"""The names of accounts and agents: each is unique however it is typed, and is part of a URL."""

from typing import Any, ClassVar, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from matches.game.strategies import STRATEGIES
from matches.identity.names import FORGOTTEN_NAME, clean_name, comparable

# Names that were registered before they counted as alike keep keys of their own, marked so.
TWIN_MARK = "\n"

Named = TypeVar("Named", bound="RegisteredName")


def name_key(typed: str) -> str:
    """The same for every way of typing a name."""
    return comparable(clean_name(typed))


def validate_name(name: str) -> None:
    key = name_key(name)
    if "/" in key:
        raise ValidationError("A name cannot have a slash, since it is part of a web address.")
    if not key.strip(". "):
        raise ValidationError("A name needs something to see other than dots.")


class RegisteredName(models.Model):
    """An account or an agent. Its name is unique however it is typed, and is part of a URL."""

    NAME_FIELD: ClassVar[str]
    NAME_TAKEN: ClassVar[str]

    name_key = models.TextField(editable=False, unique=True)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        key = name_key(getattr(self, self.NAME_FIELD))
        if not self.name_key.startswith(key + TWIN_MARK):
            self.name_key = key
        super().save(**options)

    def clean(self) -> None:
        """Only a new name is judged, so that whoever has a reserved one already can keep it."""
        super().clean()
        field, everyone = self.NAME_FIELD, type(self)._default_manager
        name = getattr(self, field)
        if everyone.filter(pk=self.pk, **{field: name}).exists():
            return
        reserved = [FORGOTTEN_NAME, *(each.bot_name for each in STRATEGIES.values())]
        if name_key(name) in map(name_key, reserved):
            why = "That name marks a house bot, or the seats of deleted accounts. Choose another."
            raise ValidationError({field: why})
        if everyone.filter(name_key=name_key(name)).exclude(pk=self.pk).exists():
            raise ValidationError({field: self.NAME_TAKEN})


def named(rows: models.QuerySet[Named], typed: str) -> Named | None:
    """The one with exactly that name, or else the one whose name is like it."""
    exact = rows.filter(**{rows.model.NAME_FIELD: clean_name(typed)}).first()
    return exact or rows.filter(name_key=name_key(typed)).first()
