"""Finding the entrants in a folder or a zip, as a course site exports it."""

import os
import unicodedata
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path

from bots.league.archives import Unpacker
from bots.league.entrants import Entrant, LeagueError, NotLoaded
from bots.league.layout import belongings, bot_among, is_hand_in, is_zip, unwrapped
from bots.league.sources import contents, files_in, is_python, offers_choose, python_files_in


def find_entrants(
    path: Path, scratch: Path, *, taken: Collection[str] = (), leave_out: Path | None = None
) -> list[Entrant | NotLoaded]:
    """Zips are unpacked into `scratch`. Nobody is given a name in `taken`."""
    unpacker = Unpacker(scratch)
    if not path.exists():
        raise LeagueError(f"There is no folder or zip at {path}.")
    if not path.is_dir() and not is_zip(path):
        raise LeagueError(f"{path} is neither a folder nor a zip. Put the bots in one.")
    # macOS writes UTF-8 and does not say so. A student's own zip names no entrant, so it is read
    # in the format's default encoding, which refuses no name.
    top = unwrapped(path.resolve() if path.is_dir() else unpacker.unpack(path, names_in="utf-8"))
    items = [item for item in contents(top) if not leave_out or item != leave_out.resolve()]
    names, found = {name.casefold() for name in taken}, []
    for item in _hand_ins(items):
        name = _unused(name_of(item), names)
        try:
            found.append(read_entrant(name, item, unpacker, items))
        except (LeagueError, OSError) as error:
            found.append(NotLoaded(name, str(error)))
    return found


def read_entrant(
    name: str, item: Path, unpacker: Unpacker, neighbours: Collection[Path]
) -> Entrant | NotLoaded:
    if item.is_file() and is_python(item):
        root, bot = item.parent, item
        files = [file for each in belongings(item, neighbours) for file in files_in(each)]
    elif item.is_dir() or is_zip(item):
        root = item if item.is_dir() else unpacker.unpack(item)
        zips = list(filter(is_zip, files_in(root)))
        if len(zips) == 1 and not python_files_in(root):
            root = unpacker.unpack(zips[0])
        files, bot = files_in(root), bot_among(root)
    else:
        return NotLoaded(name, f"{item.name} is not a .py file, a folder or a zip.")
    return Entrant(name, root, bot.relative_to(root), tuple(f.relative_to(root) for f in files))


def name_of(item: Path) -> str:
    name = item.name if item.is_dir() else item.stem
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _hand_ins(items: list[Path]) -> Iterator[Path]:
    """All but stray files, and the helpers and data of the bots that lie loose among them."""
    loose = [item for item in items if item.is_file() and is_python(item) and offers_choose(item)]
    used = {each for bot in loose for each in belongings(bot, items, small_files=False)}
    for item in items:
        if item in used and not any(map(offers_choose, python_files_in(item))):
            continue
        if is_hand_in(item) and item.name != "__init__.py":
            yield item


def _unused(wanted: str, names: set[str]) -> str:
    numbered = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
    name = next(name for name in numbered if name.casefold() not in names)
    names.add(name.casefold())
    return name
