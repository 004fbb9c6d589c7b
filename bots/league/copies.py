"""The league's own copy of each hand-in, taken at once, so that what is hashed is what plays."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from bots.league.archives import Unpacker, holds_code
from bots.league.attempts import Files, later_rivals
from bots.league.entrants import Bot, Entrant, LeagueError
from bots.league.layout import bot_among, working_folder
from bots.league.loose import is_a_bot
from bots.league.sources import files_under, is_zip

ZIPS_WITHIN_ZIPS = 3


class HandIn(NamedTuple):
    entrant: Entrant
    files: Files
    bot: Path | None = None
    """Where there is no choice."""
    is_in_order: bool = False
    """The files are in the order in which they were uploaded."""


class Copy(NamedTuple):
    hand_in: HandIn
    root: Path
    hashes: dict[str, str]


def entrants_of(hand_ins: Sequence[HandIn], scratch: Path) -> list[Entrant]:
    copies = [_copy(each, Path(mkdtemp(dir=scratch))) for each in hand_ins]
    senders = Counter(digest for copy in copies for digest in set(copy.hashes.values()))
    starters = {digest for digest, count in senders.items() if count > max(1, len(copies) / 2)}
    return [_with_bot(copy, starters) for copy in copies]


def refused(entrant: Entrant, error: LeagueError | OSError) -> Entrant:
    if isinstance(error, LeagueError):
        return replace(entrant, problem=str(error))
    name = Path(error.filename or "It").name
    return replace(entrant, problem=f"{name} cannot be read: {error.strerror}.")


def _copy(hand_in: HandIn, root: Path) -> Copy:
    entrant = hand_in.entrant
    try:
        for name, source in hand_in.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, root / name)
        torn = [] if hand_in.bot else _open_zips(root)
        if torn and not is_a_bot(root):
            raise LeagueError(torn[0])
        hashes = {name.as_posix(): _sha256(path) for name, path in files_under(root).items()}
        entrant = replace(entrant, notes=(*entrant.notes, *torn))
    except (LeagueError, OSError) as error:
        shutil.rmtree(root, ignore_errors=True)
        entrant, hashes = refused(entrant, error), {}
    return Copy(hand_in._replace(entrant=entrant), root, hashes)


def _with_bot(copy: Copy, starters: Collection[str]) -> Entrant:
    (entrant, files, file, is_in_order), root, hashes = copy
    if entrant.problem:
        return entrant
    given = [Path(name) for name, digest in hashes.items() if digest in starters]
    try:
        file, notes = (file, []) if file else bot_among(root, given)
        bot = Bot(root, file, working_folder(root, file), hashes)
        if is_in_order:
            notes += later_rivals(
                bot, [name for name in files if name not in given or name == file]
            )
    except LeagueError as error:
        return refused(entrant, error)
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


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
