"""The names of seats: kept as typed, apart from what would garble a page."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from random import Random

import regex

MAX_NAME_LENGTH = 40
FORGOTTEN_NAME = "Former player"
REMOVED_NAME = "Removed player"

# What Unicode says to draw as nothing, and the one blank that it counts as a symbol.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\N{BRAILLE PATTERN BLANK}]")

# Embeddings, overrides and isolates, which can turn the text round a name back to front.
DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# A terminal's colour codes, which would leave "[31m" behind if only their ESC were dropped.
TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")

MOODS = ("Amber", "Bright", "Dusky", "Gentle", "Jade", "Lucky", "Misty", "Nimble", "Quiet", "Sly")
CREATURES = ("Badger", "Carp", "Crane", "Fox", "Gecko", "Hare", "Heron", "Lynx", "Otter", "Wren")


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
    return f"{rng.choice(MOODS)} {rng.choice(CREATURES)}"


def distinct_name(name: str, others: Iterable[str]) -> str:
    """The second Sam at a table is `Sam 2`."""
    taken = {comparable(other) for other in others}
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    candidates = (name[: MAX_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(candidate for candidate in candidates if comparable(candidate) not in taken)
