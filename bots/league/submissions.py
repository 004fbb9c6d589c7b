"""From a folder or a zip to one entrant for each student, with the league's own copy of its bot."""

import hashlib
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from bots.league.archives import Unpacker, holds_code
from bots.league.attempts import Files, latest_files
from bots.league.entrants import Bot, Entrant, LeagueError
from bots.league.layout import bot_among, working_folder
from bots.league.loose import belongings, is_a_bot, unwrapped
from bots.league.sites import SITE_FILES, Upload, read_export
from bots.league.sources import contents, files_under, is_code, is_python, is_zip, name_of
from matches.game.words import listing

ZIPS_WITHIN_ZIPS = 3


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
    items = [item for item in contents(unwrapped(folder, apart)) if item not in apart]
    site, uploads = read_export(items)
    students: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        students[upload.student].append(upload)
    claimed = {upload.path for upload in uploads}
    loose, strays = _read_loose([item for item in items if item not in claimed], scratch)

    remarks = [f"Read as an export from {site}."] if site else []
    if strays := [name for name in strays if name not in SITE_FILES]:
        remarks.append(f"Left out, as no bot and no bot's file: {listing(strays)}.")
    return Found([*(_read_student(each, scratch) for each in students.values()), *loose], remarks)


def read_own(item: Path, scratch: Path) -> Entrant:
    """A file, folder or zip, where all that lies beside it is its author's too."""
    return _read_item(item, contents(item.parent), scratch)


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


def _read_student(uploads: Sequence[Upload], scratch: Path) -> Entrant:
    student = Entrant(uploads[0].name, id=uploads[0].id, late=any(each.late for each in uploads))
    try:
        files, notes = latest_files(uploads)
    except (LeagueError, OSError) as error:
        return replace(student, problem=_cause(error))
    return _with_bot(replace(student, notes=tuple(notes)), files, scratch)


def _read_loose(items: Sequence[Path], scratch: Path) -> tuple[list[Entrant], list[str]]:
    """An entrant for each file, folder or zip that is no other's helper, and the names left."""
    bots = [item for item in items if is_a_bot(item) or (is_zip(item) and holds_code(item))]
    shared = [item for item in items if item not in bots]
    # ada_weights.json is Ada's, whoever else may ask for it.
    owners = {
        item: [bot for bot in bots if re.match(rf"{re.escape(bot.stem)}[\W_]", item.name)]
        for item in shared
    }
    neighbours = {bot: [n for n in shared if bot in (owners[n] or [bot])] for bot in bots}
    used = {each for bot in bots if is_python(bot) for each in belongings(bot, neighbours[bot])}
    entrants, strays = [], []
    for item in items:
        if item in bots or (item not in used and (item.is_dir() or is_code(item))):
            if item.name != "__init__.py":
                entrants.append(_read_item(item, neighbours.get(item, ()), scratch))
        elif item not in used:
            strays.append(name_of(item))
    return entrants, strays


def _read_item(item: Path, neighbours: Collection[Path], scratch: Path) -> Entrant:
    name = Path(name_of(item))
    if item.is_dir():
        return _with_bot(Entrant(name.name), files_under(item), scratch)
    files: Files = {}
    for each in belongings(item, neighbours) if is_python(item) else [item]:
        inside = files_under(each) if each.is_dir() else {Path(): each}
        files |= {Path(name_of(each), own): path for own, path in inside.items()}
    return _with_bot(Entrant(name.stem), files, scratch, name if is_python(item) else None)


def _with_bot(entrant: Entrant, files: Files, scratch: Path, file: Path | None = None) -> Entrant:
    """The files are copied now, so that what is hashed is what plays."""
    root = Path(mkdtemp(dir=scratch))
    notes: list[str] = []
    try:
        for name, source in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, root / name)
        if not file:
            torn = _open_zips(root)
            if torn and not is_a_bot(root):
                raise LeagueError(torn[0])
            file, notes = bot_among(root)
            notes += torn
        hashes = {name.as_posix(): _sha256(path) for name, path in files_under(root).items()}
        bot = Bot(root, file, working_folder(root, file), hashes)
    except (LeagueError, OSError) as error:
        shutil.rmtree(root, ignore_errors=True)
        return replace(entrant, problem=_cause(error))
    return replace(entrant, bot=bot, notes=(*entrant.notes, *notes))


def _open_zips(root: Path) -> list[str]:
    """Each zip that holds code becomes a folder of the same name. Returns why any could not."""
    unpacker, torn = Unpacker(), {}
    for _ in range(ZIPS_WITHIN_ZIPS):
        for archive in filter(is_zip, files_under(root).values()):
            if archive not in torn and holds_code(archive):
                opened = Path(mkdtemp(dir=root.parent))
                try:
                    unpacker.unpack(archive, opened)
                except LeagueError as error:
                    torn[archive] = str(error)
                    shutil.rmtree(opened)
                else:
                    archive.unlink()
                    opened.rename(archive)
    return list(torn.values())


def _cause(error: LeagueError | OSError) -> str:
    if isinstance(error, LeagueError):
        return str(error)
    return f"{Path(error.filename or 'It').name} cannot be read: {error.strerror}."


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
