"""The record of the backups that this server made, by which it knows the ones it may delete.

A name proves nothing: the folder may hold another server's backups, or a copy that somebody saved.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from django.conf import settings

RECORD = "backups.json"


def record(backup: Path) -> None:
    made, path = _load(), str(backup.resolve())
    made.pop(path, None)  # It goes last, even if a clock that was set back repeats a name.
    _save(made | {path: _digest(backup)})


def prune(folder: Path, keep: int) -> None:
    """Deletes all but the last `keep` that were made in the folder, whatever their dates say."""
    made = _load()
    for path in _in_folder(made, folder):
        if path.is_symlink() or not path.is_file() or _digest(path) != made[str(path)]:
            del made[str(path)]
    for path in _in_folder(made, folder)[:-keep]:
        path.unlink()
        del made[str(path)]
    _save(made)


def unrecorded(folder: Path) -> set[Path]:
    """Files that are named as backups are, and that `prune` will never delete."""
    return set(folder.resolve().glob("lantern-????????-??????.*")) - set(map(Path, _load()))


def _in_folder(made: dict[str, str], folder: Path) -> list[Path]:
    return [path for path in map(Path, made) if path.parent == folder.resolve()]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _load() -> dict[str, str]:
    """Each backup's digest by its path, oldest first. A lost record only means that more stay."""
    try:
        return dict(json.loads((settings.DATA_DIR / RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def _save(made: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        draft = Path(scratch) / RECORD
        draft.touch(0o600)
        draft.write_text(json.dumps(made, indent=2))
        draft.replace(settings.DATA_DIR / RECORD)
