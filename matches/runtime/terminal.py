"""Printing where the encoding lacks some characters, as in `> log.txt` on Windows."""

import codecs
import io
import sys


def print_anything() -> None:
    """From now on a true minus falls back to a hyphen, and anything else to its escape."""
    codecs.register_error("spell-out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell-out")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end].replace("−", "-")
    return missing.encode("ascii", "backslashreplace").decode(), error.end
