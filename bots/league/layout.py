"""Among one student's files: which is the bot, and which folder it runs from."""

import re
from collections.abc import Collection
from pathlib import Path

from bots.league.attempts import AGAIN
from bots.league.entrants import LeagueError
from bots.league.sources import (
    defines_choose,
    files_under,
    imported_modules,
    imports_of,
    is_code,
    is_python,
    offers_choose,
    some_of,
    strings_in,
    used_by_choose,
)

SET_ASIDE = re.compile(
    r"(^|/)((old|backups?|archived?|examples?|tests?|debug)([^a-z/][^/]*)?(/|$))", re.IGNORECASE
)


def bot_among(root: Path, starters: Collection[Path] = ()) -> tuple[Path, list[str]]:
    """Its path from `root`, with a note if any other file could have been meant.

    `starters` are its files that most of the class has too.
    """
    files = sorted(files_under(root), key=lambda file: (len(file.parts), file))
    code = list(filter(is_python, files))
    if not code:
        holds = f", only {_names(files)}" if files else ""
        advice = " Save the code as one." if any(map(is_code, files)) else ""
        raise LeagueError(f"It holds no .py file{holds}.{advice}")
    bots = [file for file in code if defines_choose(root / file)]
    bots += [f for f in code if _is_bot_py(f) and f not in bots and _passes_on(root / f, bots)]
    bots = bots or [file for file in code if offers_choose(root / file)]
    if not bots and len(code) > 1:
        raise LeagueError(f"None of {_names(code)} has a function called choose.")
    distinct = {(root / file).read_bytes(): file for file in reversed(bots or code)}
    if len(bots := list(distinct.values())[::-1]) == 1:
        return bots[0], []
    if not (bot := _likeliest(bots, root, starters)):
        raise LeagueError(
            f"Cannot tell which file is the bot: {_names(bots)} each have a choose. "
            "Name the right one bot.py, and put it at the top."
        )
    others = _names([each for each in bots if each != bot])
    return bot, [f"{bot.as_posix()} was taken for the bot. There is also a choose in {others}."]


def _passes_on(file: Path, bots: list[Path]) -> bool:
    wholesale = {name.split(".")[-2] for name in imports_of(file) if name.endswith(".*")}
    return offers_choose(file) or any(bot.stem in wholesale for bot in bots)


def _likeliest(bots: list[Path], root: Path, starters: Collection[Path]) -> Path | None:
    current = [bot for bot in bots if not SET_ASIDE.search(bot.as_posix())] or bots
    imported = {name for bot in current for name in imported_modules(root / bot)}
    current = [bot for bot in current if bot not in starters or bot.stem in imported] or current
    # A browser calls the newer download "bot (1).py", so the plain name then proves nothing.
    again = {bot.with_name(AGAIN.sub("", bot.name)) for bot in current if AGAIN.search(bot.name)}
    named = [bot for bot in current if _is_bot_py(bot) and bot not in again]
    for found in (
        current,
        # bot.py, unless another lies above it or in a folder apart.
        [b for b in named if all(o.is_relative_to(b.parent) for o in current)],
        # The one whose choose is built on the others, unlike a script that only compares them.
        [b for b in current if all(o == b or o.stem in used_by_choose(root / b) for o in current)],
    ):
        if len(found) == 1:
            return found[0]
    return None


def working_folder(root: Path, bot: Path) -> Path:
    """Its own folder, unless more of the files that its code names are found from one above."""
    code = [path for name, path in files_under(root).items() if is_python(name)]
    modules = imported_modules(root / bot) | {bot.stem}
    named = {text for file in code if file.stem in modules for text in strings_in(file)}
    starts = {Path(text).parts[0] for text in named if Path(text).parts}
    return max(bot.parents, key=lambda f: len(starts & {p.name for p in (root / f).iterdir()}))


def _is_bot_py(file: Path) -> bool:
    return file.name.lower() == "bot.py"


def _names(files: list[Path]) -> str:
    return some_of([file.as_posix() for file in files])
