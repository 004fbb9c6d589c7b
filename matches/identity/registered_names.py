"""The names of accounts and agents: each is unique however it is typed, and is part of a URL."""

from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from matches.game.strategies import STRATEGIES
from matches.identity.names import FORGOTTEN_NAME, clean_name, comparable

Holder = TypeVar("Holder", bound=models.Model)

# Names that were registered before they counted as alike keep keys of their own, marked so.
TWIN_MARK = "\n"


def name_key(typed: str) -> str:
    """The same for every way of typing a name."""
    return comparable(clean_name(typed))


def named(holders: models.QuerySet[Holder], source: str, typed: str) -> Holder | None:
    """The one with exactly that name, or else the one whose name is like it."""
    exact = holders.filter(**{source: clean_name(typed)}).first()
    return exact or holders.filter(name_key=name_key(typed)).first()


def refuse_unless_free(holder: models.Model, source: str, if_taken: str) -> None:
    """Only a new name is judged, so that whoever has a reserved one already can keep it."""
    name, everyone = getattr(holder, source), type(holder)._default_manager
    if everyone.filter(pk=holder.pk, **{source: name}).exists():
        return
    reserved = [FORGOTTEN_NAME, *(each.bot_name for each in STRATEGIES.values())]
    if name_key(name) in map(name_key, reserved):
        why = "That name marks a house bot, or the seats of deleted accounts. Choose another."
        raise ValidationError({source: why})
    if everyone.filter(name_key=name_key(name)).exclude(pk=holder.pk).exists():
        raise ValidationError({source: if_taken})


def renew_keys(holders: models.QuerySet[Any], source: str) -> None:
    """For a migration, after a change to `name_key`."""
    for pk, name, stored in holders.order_by("pk").values_list("pk", source, "name_key"):
        if (key := name_key(name)) != stored:
            twin = f"{TWIN_MARK}{pk}" if holders.filter(name_key=key).exists() else ""
            holders.filter(pk=pk).update(name_key=key + twin)


def validate_name(name: str) -> None:
    key = name_key(name)
    if "/" in key:
        raise ValidationError("A name cannot have a slash, since it is part of a web address.")
    if not key.strip(". "):
        raise ValidationError("A name needs something to see other than dots.")


class NameKeyField(models.TextField[str, str]):
    """Holds the key of the field named `source`, so that the database keeps names unique."""

    def __init__(self, source: str, **options: Any) -> None:
        self.source = source
        super().__init__(**options | {"unique": True, "editable": False})

    def deconstruct(self) -> Any:
        name, path, _, _ = super().deconstruct()
        return name, path, [self.source], {}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = name_key(getattr(model_instance, self.source))
        stored: str = getattr(model_instance, self.attname)
        if stored.startswith(key + TWIN_MARK):
            return stored
        setattr(model_instance, self.attname, key)
        return key
