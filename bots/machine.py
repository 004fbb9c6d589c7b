"""What the kit's commands ask of the machine: cores, packages, and a terminal that prints."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

SAFE_PATH = "PYTHONSAFEPATH"


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # the most that Windows lets a pool have


@contextmanager
def safe_path() -> Iterator[None]:
    """A Python started meanwhile does not take a bot in ./random.py for the standard module."""
    was_set = SAFE_PATH in os.environ
    os.environ.setdefault(SAFE_PATH, "1")
    try:
        yield
    finally:
        if not was_set:
            del os.environ[SAFE_PATH]


class MissingExtra(ModuleNotFoundError):
    """Part of the kit needs a package that is not installed by default."""


def require_extra(extra: str, package: str) -> None:
    if find_spec(package) is None:
        raise MissingExtra(
            f"This needs {package}. In the project's folder, run: pip install '.[{extra}]'",
            name=package,
        )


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
