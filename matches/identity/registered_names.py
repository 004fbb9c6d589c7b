"""The names of accounts and agents: each is unique however it is typed, and is part of a URL."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from matches.identity.names import clean_name, comparable

# Fillers, the blank Braille cell and variation selectors: Unicode counts them as visible.
BLANKS = re.compile("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")


def name_key(typed: str) -> str:
    """The same for every way of typing a name."""
    folded = BLANKS.sub("", comparable(clean_name(typed)))
    # Turkish pairs I with a dotless i and i with a dotted I, which case folding does not know.
    return " ".join(re.sub("\u0131|i\u0307", "i", folded).split())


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
        setattr(model_instance, self.attname, key)
        return key
