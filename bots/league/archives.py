"""Unpacking zips, within limits and never outside the folder given."""

import shutil
import zlib
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from bots.league.entrants import LeagueError

MOST_FILES = 50_000
MOST_MEGABYTES = 1000


class Unpacker:
    """The limits hold for all the zips of one league together."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._zips = self._files = self._bytes = 0

    def unpack(self, archive: Path, names_in: str | None = None) -> Path:
        """`names_in` is the encoding of names that the zip does not mark as UTF-8."""
        self._zips += 1
        folder = self._scratch / str(self._zips)
        folder.mkdir()
        try:
            with ZipFile(archive, metadata_encoding=names_in) as opened:
                members = [each for each in opened.infolist() if each.filename[-1:] not in "/\\"]
                self._count(archive, members)
                for member in members:
                    target = folder.joinpath(*_parts(archive, member))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with opened.open(member) as packed, target.open("xb") as file:
                        shutil.copyfileobj(packed, file)
        except LeagueError:
            raise
        except UnicodeDecodeError as error:
            cause = "its file names are not UTF-8. Unpack it first, and give the folder."
            raise LeagueError(f"{archive.name} cannot be unpacked: {cause}") from error
        except (BadZipFile, EOFError, LZMAError, OSError, ValueError, zlib.error) as error:
            cause = str(error).replace(f"{folder}/", "")
            raise LeagueError(f"{archive.name} cannot be unpacked: {cause}") from error
        except RuntimeError as error:
            cause = "it has a password, or an unusual compression. Unpack it first."
            raise LeagueError(f"{archive.name} cannot be unpacked: {cause}") from error
        return folder

    def _count(self, archive: Path, members: list[ZipInfo]) -> None:
        """Declared sizes can be trusted, since `zipfile` reads no further."""
        files = self._files + len(members)
        size = self._bytes + sum(member.file_size for member in members)
        if files > MOST_FILES or size > MOST_MEGABYTES * 10**6:
            raise LeagueError(
                f"{archive.name} is too large: a league's zips may unpack to "
                f"{MOST_FILES:,} files and {MOST_MEGABYTES:,} MB in all."
            )
        self._files, self._bytes = files, size


def _parts(archive: Path, member: ZipInfo) -> tuple[str, ...]:
    path = PureWindowsPath(member.filename)  # which takes either slash, as zips do
    if path.anchor or ".." in path.parts:
        raise LeagueError(f"{archive.name} holds a path outside itself: {member.filename!r}.")
    return path.parts
