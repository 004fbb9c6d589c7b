"""Names: kept as typed, apart from what would garble a page, and compared as people read them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import count, product, starmap
from random import Random
from typing import Any, ClassVar, TypeVar

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext, gettext_noop, override, pgettext
from django_stubs_ext import StrOrPromise

from matches.game.strategies import STRATEGIES

MAX_NAME_LENGTH = 40
FORGOTTEN_NAME = "Former player"
REMOVED_NAME = "Removed player"
HIDDEN_NAME = "Hidden player"

# What Unicode says to draw as nothing, and the one blank that it counts as a symbol.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\N{BRAILLE PATTERN BLANK}]")

# Embeddings, overrides and isolates, which can turn the text round a name back to front.
DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# A terminal's colour codes, which would leave "[31m" behind if only their ESC were dropped.
TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")

# Translators: ten friendly words for made-up names. Choose your own, to agree with every creature.
MOODS = gettext_noop("Amber, Bright, Dusky, Gentle, Jade, Lucky, Misty, Nimble, Quiet, Sly")
# Translators: ten animals for made-up names. None may be an insult, or the name of a house bot.
CREATURES = gettext_noop("Badger, Carp, Crane, Fox, Gecko, Hare, Heron, Lynx, Otter, Wren")


# Names that were registered before they counted as alike keep keys of their own, marked so.
TWIN_MARK = "\n"

Named = TypeVar("Named", bound="RegisteredName")


def clean_name(typed: str) -> str:
    """The name with tidy spaces and no control characters; empty if nothing in it would show."""
    printable = "".join(
        char
        for char in " ".join(TERMINAL_CODES.sub("", typed).split())
        if unicodedata.category(char) not in ("Cc", "Cs") and char not in DIRECTION_CONTROLS
    )
    name = unicodedata.normalize("NFC", printable).strip()
    return name if comparable(name) else ""


def comparable(name: str) -> str:
    """What is left of a name once differences that nobody would notice are gone."""
    folded = unicodedata.normalize("NFKC", INVISIBLE.sub("", name)).casefold()
    # Turkish pairs I with a dotless i and i with a dotted I, which case folding does not know.
    return " ".join(re.sub("\u0131|i\u0307", "i", folded).split())


def made_up_name(seed: str | None = None) -> str:
    rng = Random(seed)
    return _joined(rng.choice(_words(MOODS)), rng.choice(_words(CREATURES)))


def unused_made_up_name(others: Collection[str]) -> str:
    """It has a number only once every one is in use."""
    every = set(starmap(_joined, product(_words(MOODS), _words(CREATURES))))
    return distinct_name(Random().choice(list(every.difference(others) or every)), others)


def _words(listed: str) -> list[str]:
    return regex.split(r"\p{Terminal_Punctuation}\s*", gettext(listed))


def _joined(mood: str, creature: str) -> str:
    name = pgettext("a made-up name", "%(mood)s %(creature)s")
    return name % {"mood": mood, "creature": creature}


def distinct_name(name: str, others: Iterable[str]) -> str:
    """The second Sam at a table is `Sam 2`."""
    taken = {comparable(other) for other in others}
    candidates = (numbered(name, number) for number in count(1))
    return next(candidate for candidate in candidates if comparable(candidate) not in taken)


def numbered(name: str, number: int) -> str:
    """The first has no number. A long name is cut to make room for one."""
    suffix = f" {number}" if number > 1 else ""
    return name[: MAX_NAME_LENGTH - len(suffix)] + suffix


def goes_by(name: str, keys: Collection[str]) -> bool:
    """Whether it has one of these keys, apart from a number that `distinct_name` gave it."""
    key = name_key(name)
    stem, _, number = key.rpartition(" ")
    if key in keys or not (stem and number.isdecimal()):
        return key in keys
    may_be_cut = len(name) == MAX_NAME_LENGTH
    return stem in keys or (may_be_cut and any(each.startswith(stem) for each in keys))


def name_key(typed: str) -> str:
    """The same for every way of typing a name."""
    return comparable(clean_name(typed))


def validate_name(name: str) -> None:
    key = name_key(name)
    if "/" in key:
        raise ValidationError(
            gettext("A name cannot have a slash, since it is part of a web address.")
        )
    if not key.strip(". "):
        raise ValidationError(gettext("A name needs something to see other than dots."))


def _reserved_keys() -> set[str]:
    names, keys = [FORGOTTEN_NAME, *(each.bot_name for each in STRATEGIES.values())], set()
    for language, _ in settings.LANGUAGES:
        with override(language):
            keys |= {name_key(gettext(name)) for name in names}
    return keys


class RegisteredName(models.Model):
    """An account or an agent. Its name is unique however it is typed, and is part of a URL."""

    NAME_FIELD: ClassVar[str]
    NAME_TAKEN: ClassVar[StrOrPromise]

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
        if name_key(name) in _reserved_keys():
            why = gettext(
                "That name marks a house bot, or the seats of deleted accounts. Choose another."
            )
            raise ValidationError({field: why})
        if everyone.filter(name_key=name_key(name)).exclude(pk=self.pk).exists():
            raise ValidationError({field: self.NAME_TAKEN})


def named(rows: models.QuerySet[Named], typed: str) -> Named | None:
    """The one with exactly that name, or else the one whose name is like it."""
    exact = rows.filter(**{rows.model.NAME_FIELD: clean_name(typed)}).first()
    return exact or rows.filter(name_key=name_key(typed)).first()
