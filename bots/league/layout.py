"""Telling a wrapping folder from a student's, a bot from its helpers, and whose a file is."""

from collections.abc import Collection
from pathlib import Path

from bots.league.entrants import LeagueError
from bots.league.sources import (
    contents,
    defines_choose,
    imports_of,
    is_python,
    offers_choose,
    python_files_in,
)
from matches.game.words import listing

SMALL_FILE_BYTES = 100_000
HAND_INS = (".py", ".zip", ".ipynb", ".py.txt", ".pyc", ".rar", ".7z", ".tar", ".gz", ".tgz")
"""Only the first two can be played, but the rest are surely meant as bots too."""


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_hand_in(path: Path) -> bool:
    return path.is_dir() or path.name.lower().endswith(HAND_INS)


def unwrapped(folder: Path) -> Path:
    """Inside any folders that only wrap the class's work. One that holds one bot is a student's."""
    match [item for item in contents(folder) if _may_hold_a_bot(item)]:
        case [only] if only.is_dir():
            inside = list(filter(_may_hold_a_bot, contents(only)))
            bots = [i for i in inside if is_zip(i) or any(map(defines_choose, python_files_in(i)))]
            if len(bots) > 1 or not any(map(is_python, inside)):
                return unwrapped(only)
    return folder


def _may_hold_a_bot(item: Path) -> bool:
    if item.is_dir():
        return any(map(_may_hold_a_bot, filter(lambda p: not p.is_symlink(), contents(item))))
    return is_python(item) or is_zip(item)


def bot_among(folder: Path) -> Path:
    files = python_files_in(folder)
    if not files:
        raise LeagueError("It holds no .py file.")
    bots = list(filter(defines_choose, files)) or list(filter(offers_choose, files)) or files
    if len(bots) == 1:
        return bots[0]
    if not offers_choose(bots[0]):
        raise LeagueError(f"None of {_names(bots, folder)} has a function called choose.")
    imported = {part for bot in bots for part in _imported_names(bot) - {bot.stem}}
    for likeliest in (
        [file for file in files if file.name.lower() == "bot.py" and offers_choose(file)],
        [bot for bot in bots if bot.stem not in imported],
    ):
        if len(likeliest) == 1:
            return likeliest[0]
    raise LeagueError(
        f"Cannot tell which file is the bot: {_names(bots, folder)} each have a choose. "
        "Name the right one bot.py."
    )


def belongings(bot: Path, neighbours: Collection[Path], *, small_files: bool = True) -> list[Path]:
    """A loose bot, with what it imports and the data that it names, of all that lies beside it.

    Small files go with every such bot, since it may work their names out.
    """
    found = [bot]
    for item in found:
        for file in python_files_in(item):
            imported, text = _imported_names(file), file.read_text("utf-8", "replace")
            found += [n for n in neighbours if n not in found and _is_used(n, imported, text)]
    if small_files:
        data = (n for n in neighbours if not is_hand_in(n) and n not in found)
        found += [file for file in data if file.stat().st_size <= SMALL_FILE_BYTES]
    return found


def _is_used(item: Path, imported: set[str], text: str) -> bool:
    if item.is_file():
        return item.stem in imported if is_python(item) else item.name in text
    is_named = any(f"{quote}{item.name}{end}" in text for quote in "'\"/" for end in "'\"/\\")
    # Or else a student called "hand" would be handed to everybody.
    return (is_named or item.name in imported) and not any(
        map(defines_choose, python_files_in(item))
    )


def _imported_names(file: Path) -> set[str]:
    return {name.partition(".")[0] for name in imports_of(file)}


def _names(files: list[Path], folder: Path) -> str:
    return listing([file.relative_to(folder).as_posix() for file in files])
