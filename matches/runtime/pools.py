"""What a command needs to share its work among new Python processes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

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
