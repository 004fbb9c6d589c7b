"""Unpacking zips, within limits and never outside the folder given."""

import shutil
import zlib
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from ftfy import fix_encoding

from bots.league.entrants import LeagueError
from bots.league.sources import is_code, normal

MOST_FILES = 50_000
MOST_MEGABYTES = 1000
DAMAGE = (BadZipFile, EOFError, LZMAError, OSError, ValueError, zlib.error)


class Unpacker:
    """The limits hold for all that one of these unpacks."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def unpack(self, archive: Path, folder: Path) -> None:
        try:
            folder.mkdir(exist_ok=True)
            with ZipFile(archive) as opened:
                self._count(archive, opened.infolist())
                for member in opened.infolist():
                    target = folder.joinpath(*_parts(archive, member))
                    is_folder = member.filename[-1:] in "/\\"
                    (target if is_folder else target.parent).mkdir(parents=True, exist_ok=True)
                    if not is_folder:
                        with opened.open(member) as packed, target.open("xb") as file:
                            shutil.copyfileobj(packed, file)
        except LeagueError:
            raise
        except DAMAGE as error:
            cause = str(error).replace(f"{folder}/", "")
            raise LeagueError(f"{archive.name} cannot be unpacked: {cause}") from error
        except RuntimeError as error:
            cause = "it has a password, or an unusual compression. Unpack it first."
            raise LeagueError(f"{archive.name} cannot be unpacked: {cause}") from error

    def _count(self, archive: Path, members: list[ZipInfo]) -> None:
        """Declared sizes can be trusted, since `zipfile` reads no further."""
        files = self._files + len(members)
        size = self._bytes + sum(member.file_size for member in members)
        if files > MOST_FILES or size > MOST_MEGABYTES * 10**6:
            raise LeagueError(
                f"{archive.name} is too large: it may unpack to "
                f"{MOST_FILES:,} files and {MOST_MEGABYTES:,} MB."
            )
        self._files, self._bytes = files, size


def holds_code(archive: Path) -> bool:
    """A zip of data is left for its bot to open. A damaged one might hold anything."""
    try:
        with ZipFile(archive) as opened:
            return any(is_code(Path(name)) for name in opened.namelist())
    except (*DAMAGE, RuntimeError):
        return True


def _parts(archive: Path, member: ZipInfo) -> tuple[str, ...]:
    # macOS writes UTF-8 without saying so, which is then read as the format's old code page.
    name = normal(fix_encoding(member.filename))
    path = PureWindowsPath(name)  # which takes either slash, as zips do
    if path.anchor or ".." in path.parts:
        raise LeagueError(f"{archive.name} holds a path outside itself: {name!r}.")
    return path.parts
