"""How release 1.1.0 made a name's key. Its migrations use this copy, which must never change."""

import re
import unicodedata
from typing import Any

import regex

INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\N{BRAILLE PATTERN BLANK}]")
TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")


def name_key(typed: str) -> str:
    printable = UNPRINTABLE.sub("", " ".join(TERMINAL_CODES.sub("", typed).split()))
    visible = INVISIBLE.sub("", unicodedata.normalize("NFC", printable))
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(re.sub("\u0131|i\u0307", "i", folded).split())


def renew_keys(rows: Any, source: str) -> None:
    """Names that now count as alike keep keys of their own."""
    for pk, name, stored in rows.order_by("pk").values_list("pk", source, "name_key"):
        if (key := name_key(name)) != stored:
            twin = f"\n{pk}" if rows.filter(name_key=key).exists() else ""
            rows.filter(pk=pk).update(name_key=key + twin)
