"""Settings for a server that speaks a made-up language: English, in Cyrillic letters.

It passes for Russian, so Django's own words and dates have no Latin letters either, and its
decimals have a comma.
"""

import re
import string

import polib

from tests.server_settings import *  # noqa: F403
from tests.server_settings import CONFIG_DIR, DATA_DIR, LANGUAGES

CYRILLIC = "".join(map(chr, [*range(0x430, 0x44A), *range(0x410, 0x42A)]))
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC)
KEPT = re.compile(r"(%\(\w+\)[\d.]*[sdf]|<code>.*?</code>|</?[a-z][^>]*>|`.+?`|&\w+;)")


def made_up(english):
    parts = KEPT.split(english)
    parts[::2] = [part.translate(LETTERS) for part in parts[::2]]
    return "".join(parts)


def write_catalogues(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for path in (CONFIG_DIR / "locale/es/LC_MESSAGES").glob("*.po"):
        catalogue = polib.pofile(path)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = dict.fromkeys(
                    entry.msgstr_plural, made_up(entry.msgid_plural)
                )
            else:
                is_a_date_format = "date filter" in entry.comment
                entry.msgstr = entry.msgid if is_a_date_format else made_up(entry.msgid)
        catalogue.save_as_mofile(folder / f"{path.stem}.mo")


if not (DATA_DIR / "locale").exists():
    write_catalogues(DATA_DIR / "locale" / "ru" / "LC_MESSAGES")
LANGUAGES = [*LANGUAGES, ("ru", made_up("Made up"))]
LOCALE_PATHS = [DATA_DIR / "locale"]
