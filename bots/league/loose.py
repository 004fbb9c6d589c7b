"""In a plain folder: telling a wrapping folder from a student's, and whose a loose file is."""

import re
import sys
from collections.abc import Collection
from pathlib import Path

from bots.league.sites import read_export
from bots.league.sources import (
    contents,
    defines_choose,
    files_under,
    imported_modules,
    is_code,
    is_python,
    is_zip,
    offers_choose,
    text_of,
)


def unwrapped(folder: Path, leave_out: Collection[Path] = ()) -> Path:
    """Inside any folders that only wrap the class's work. One that holds one bot is a student's."""
    items = [item for item in contents(folder) if item not in leave_out]
    match list(filter(_may_hold_a_bot, items)):
        case [only] if only.is_dir() and not read_export(items)[0]:
            # A classmate's work need not hold a .py file.
            is_alone = not any(item.is_dir() or is_code(item) for item in items if item != only)
            if read_export(contents(only))[0] or (is_alone and _holds_a_class(only)):
                return unwrapped(only, leave_out)
    return folder


def _holds_a_class(folder: Path) -> bool:
    inside = list(filter(_may_hold_a_bot, contents(folder)))
    bots = [item for item in inside if is_zip(item) or any(map(defines_choose, code_in(item)))]
    return len(bots) > 1 or not any(is_python(item) or item.name == "src" for item in inside)


def _may_hold_a_bot(item: Path) -> bool:
    files = files_under(item).values() if item.is_dir() else [item]
    return any(is_python(file) or is_zip(file) for file in files)


def code_in(item: Path) -> list[Path]:
    return list(filter(is_python, files_under(item).values() if item.is_dir() else [item]))


def is_a_bot(item: Path) -> bool:
    return any(map(offers_choose, code_in(item)))


def belongings(bot: Path, neighbours: Collection[Path]) -> list[Path]:
    """A loose bot, with the neighbours that it imports or names, and those that they do."""
    found = [bot]
    for item in found:
        for file in code_in(item):
            imported = imported_modules(file) - sys.stdlib_module_names
            text = text_of(file)
            found += [n for n in neighbours if n not in found and _is_used(n, imported, text)]
    return found


def _is_used(item: Path, imported: set[str], text: str) -> bool:
    if item.is_dir():
        # A word in quotes is not enough: it may be "hand", or a classmate's name.
        files, name = files_under(item), re.escape(item.name)
        is_named = re.search(rf"""['"/]{name}[/\\]""", text) or (
            re.search(rf"""['"/]{name}['"]""", text)
            and any(_is_named(file.name, text) for file in files)
        )
        return bool(is_named and not any(map(is_code, files))) or item.name in imported
    if is_python(item):
        return item.stem in imported
    return _is_named(item.name, text)


def _is_named(name: str, text: str) -> bool:
    """f"round_{number}.json" names round_3.json too."""
    if "." not in name:
        # It may be a word of the code, such as `key`.
        return re.search(rf"""['"/]{re.escape(name)}['"]""", text) is not None
    numbered = r"(\{[^{}]*\}|%\d*[ds])".join(map(re.escape, re.split(r"\d+", name)))
    return re.search(rf"(?<![\w.-])({numbered}|{re.escape(name)})", text) is not None
