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
    is_python,
    is_zip,
    offers_choose,
)


def unwrapped(folder: Path, leave_out: Collection[Path] = ()) -> Path:
    """Inside any folders that only wrap the class's work. One that holds one bot is a student's."""
    items = [item for item in contents(folder) if item not in leave_out]
    match list(filter(_may_hold_a_bot, items)):
        case [only] if only.is_dir() and not read_export(items)[0]:
            inside = list(filter(_may_hold_a_bot, contents(only)))
            bots = [i for i in inside if is_zip(i) or any(map(defines_choose, code_in(i)))]
            if len(bots) > 1 or not any(map(is_python, inside)) or read_export(contents(only))[0]:
                return unwrapped(only, leave_out)
    return folder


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
            text = file.read_text("utf-8", "replace")
            found += [n for n in neighbours if n not in found and _is_used(n, imported, text)]
    return found


def _is_used(item: Path, imported: set[str], text: str) -> bool:
    if item.is_dir():
        is_named = re.search(rf"""['"/]{re.escape(item.name)}['"/\\]""", text)
        # Or else a folder called "hand" would go to everybody.
        return bool(is_named and not is_a_bot(item)) or item.name in imported
    if is_python(item):
        return item.stem in imported
    # f"round_{number}.json" names round_3.json too.
    parts = map(re.escape, re.split(r"\d+", item.name))
    is_named = re.search(r"(?<![\w.-])" + r"(\{[^{}]*\}|%\d*[ds])".join(parts), text)
    return bool(is_named or re.search(rf"(?<![\w.-]){re.escape(item.name)}", text))
