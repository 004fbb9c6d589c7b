"""From a folder or a zip to one entrant for each student, with the league's own copy of its bot."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from bots.league.archives import Unpacker, holds_code
from bots.league.attempts import Files, latest_files
from bots.league.copies import HandIn, entrants_of, refused
from bots.league.entrants import Entrant, LeagueError
from bots.league.loose import belongings, is_a_bot, unwrapped
from bots.league.sites import SITE_FILES, Upload, read_export
from bots.league.sources import contents, files_under, is_code, is_python, is_zip, name_of, some_of
from matches.game.words import listing


class Found(NamedTuple):
    entrants: list[Entrant]
    remarks: list[str]
    """For the teacher: how the folder was read, and what in it is nobody's."""


def find_entrants(path: Path, scratch: Path, *, leave_out: Iterable[Path] = ()) -> Found:
    if not path.exists():
        raise LeagueError(f"There is no folder or zip at {path}.")
    if not path.is_dir() and not is_zip(path):
        raise LeagueError(f"{path} is neither a folder nor a zip. Put the bots in one.")
    folder, apart = path.resolve(), {each.resolve() for each in leave_out}
    if is_zip(path):
        Unpacker().unpack(path, folder := Path(mkdtemp(dir=scratch)) / path.stem)
    top = unwrapped(folder, apart)
    items = [item for item in contents(top) if item not in apart]
    site, uploads = read_export(items)
    students: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        students[upload.student].append(upload)
    claimed = {upload.path for upload in uploads}
    loose, users = _read_loose([item for item in items if item not in claimed])
    wrappers = [each for each in top.parents if each.is_relative_to(folder)]
    outside = [item for each in wrappers for item in contents(each) if not top.is_relative_to(item)]

    remarks = [f"Read as an export from {site}."] if site else []
    remarks += [f"{name_of(item)} was given to {some_of(to)}." for item, to in users.items() if to]
    strays = [item for item in (*outside, *users) if not users.get(item) and item not in apart]
    if names := [name_of(item) for item in strays if item.name not in SITE_FILES]:
        remarks.append(f"Not used by any bot: {listing(names)}.")
    return Found(entrants_of([*map(_read_student, students.values()), *loose], scratch), remarks)


def read_own(item: Path, scratch: Path) -> Entrant:
    """A file, folder or zip, where all that lies beside it is its author's too."""
    return entrants_of([_read_item(item, contents(item.parent))], scratch)[0]


def with_yardsticks(
    entrants: Sequence[Entrant], house: Sequence[str], files: Sequence[Path], scratch: Path
) -> list[Entrant]:
    """Everybody who plays, each under a name that nobody else has."""
    own = [read_own(file, scratch) for file in files]
    for file, entrant in zip(files, own, strict=True):
        if entrant.problem:
            raise LeagueError(f"--with {file.name}: {entrant.problem}")
    bots = [*entrants, *own]
    namesakes = Counter(name.casefold() for name in [*house, *(each.name for each in bots)])
    taken, named = {name.casefold() for name in house}, []
    for each in bots:
        is_shared = each.id and namesakes[each.name.casefold()] > 1
        wanted = f"{each.name} ({each.id})" if is_shared else each.name
        numbered = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
        name = next(name for name in numbered if name.casefold() not in taken)
        taken.add(name.casefold())
        named.append(replace(each, name=name))
    return [*named, *map(Entrant, house)]


def _read_student(uploads: Sequence[Upload]) -> HandIn:
    late = None if uploads[0].late is None else any(each.late for each in uploads)
    student = Entrant(uploads[0].name, id=uploads[0].id, late=late)
    try:
        files, notes = latest_files(uploads)
    except (LeagueError, OSError) as error:
        return HandIn(refused(student, error), {})
    is_in_order = any(each.serial for each in uploads)
    return HandIn(replace(student, notes=tuple(notes)), files, is_in_order=is_in_order)


def _read_loose(items: Sequence[Path]) -> tuple[list[HandIn], dict[Path, list[str]]]:
    """Each file, folder or zip that is no other's helper, and who uses each of the rest."""
    bots = [item for item in items if is_a_bot(item) or (is_zip(item) and holds_code(item))]
    users: dict[Path, list[str]] = {item: [] for item in items if item not in bots}
    # ada_weights.json is Ada's, whoever else may ask for it.
    owners = {
        item: [bot for bot in bots if re.match(rf"{re.escape(bot.stem)}[\W_]", item.name)]
        for item in users
    }
    neighbours = {bot: [n for n in users if bot in (owners[n] or [bot])] for bot in bots}
    for bot in filter(is_python, bots):
        for item in belongings(bot, neighbours[bot])[1:]:
            users[item].append(name_of(bot))
    unused = [item for item in items if not users.get(item) and item.name != "__init__.py"]
    own = [item for item in unused if item.is_dir() or is_code(item)]
    hand_ins = [_read_item(item, neighbours.get(item, ())) for item in own]
    return hand_ins, {item: to for item, to in users.items() if item not in own}


def _read_item(item: Path, neighbours: Collection[Path]) -> HandIn:
    name = Path(name_of(item))
    if item.is_dir():
        return HandIn(Entrant(name.name), files_under(item))
    files: Files = {}
    for each in belongings(item, neighbours) if is_python(item) else [item]:
        inside = files_under(each) if each.is_dir() else {Path(): each}
        files |= {Path(name_of(each), own): path for own, path in inside.items()}
    return HandIn(Entrant(name.stem), files, name if is_python(item) else None)
