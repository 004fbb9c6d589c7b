"""Folders that last for one league, or one leg."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

BLOCK = 4096
"""The least that a file or a folder counts as."""


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    folder = TemporaryDirectory(prefix="league-", dir=within, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        with suppress(RecursionError):  # from folders that a bot has nested a thousand deep
            folder.cleanup()


def size_of(folder: Path) -> float:
    """In bytes. A folder that cannot be searched could hide anything."""
    size, folders = 0, [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += max(entry.stat(follow_symlinks=False).st_size, BLOCK)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the bot is at work in it
        except OSError:
            return float("inf")
    return size
