"""Match codes: five characters that are easy to read out and to type."""

import re
import secrets
import unicodedata

# No 0, O, 1, I or L, which are mistaken for one another.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 5
# No new match's code starts with this. It is left to other apps, so that one box can take any code.
RESERVED_LETTER = "T"

CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
LINK = re.compile(r"/(?:M|T|REPLAY|MATCHES|TOURNAMENTS)/([A-Z0-9]+)")
SEPARATORS = re.compile(r"[\W_]+")


def new_code(first_of: str = ALPHABET.replace(RESERVED_LETTER, "")) -> str:
    return secrets.choice(first_of) + "".join(secrets.choice(ALPHABET) for _ in range(LENGTH - 1))


def read_code(typed: str) -> str | None:
    """The code in whatever was typed or pasted, a whole invite link included."""
    text = unicodedata.normalize("NFKC", typed).upper()
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # Arabic ones, for example
    link = LINK.search(text)
    code = link[1] if link else SEPARATORS.sub("", text)
    return code if CODE.fullmatch(code) else None
