"""Which of a student's uploads count, and the names that they had before the site's."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from bots.league.archives import holds_code
from bots.league.entrants import Bot, LeagueError
from bots.league.loose import is_a_bot
from bots.league.sites import Upload
from bots.league.sources import files_under, imported_modules, is_code, is_python, is_zip, text_of
from matches.game.words import listing

Files = dict[Path, Path]
"""From a file's name among its author's own to where it lies now."""
AGAIN = re.compile(r"(?<=.)(-\d+| ?\(\d+\))+(?=\.[^.]+$)")
"""What Canvas, or a browser, adds to a name that it has seen before."""


def latest_files(uploads: Sequence[Upload]) -> tuple[Files, list[str]]:
    """The files of the latest attempt that holds any code, and notes on what was passed over."""
    attempts = {each.attempt: [u for u in uploads if u.attempt == each.attempt] for each in uploads}
    work = {when: _files_of(each) for when, each in attempts.items()}
    with_code = [when for when, (files, _) in work.items() if any(map(_has_code, files.values()))]
    latest = _latest(with_code or list(work))
    files, notes = work[latest]
    if len(with_code) > 1:
        notes.append(f"The latest of {len(with_code)} attempts was taken: {latest}.")
    if with_code and (empty := [when for when in work if when not in with_code]):
        notes.append(f"An attempt with no code was passed over: {listing(empty)}.")
    return files, notes


def _has_code(file: Path) -> bool:
    return holds_code(file) if is_zip(file) else is_code(file)


def _files_of(attempt: Sequence[Upload]) -> tuple[Files, list[str]]:
    """In the order in which they were uploaded, where that is known."""
    files: Files = {}
    uploaded: dict[Path, list[Path]] = {}
    code = "".join(text_of(each.path) for each in attempt if each.file and is_python(each.path))
    for upload in sorted(attempt, key=lambda each: int(each.serial or 0)):
        if upload.path.is_dir():
            files |= files_under(upload.path)
        elif upload.file:
            given = first = Path(upload.file)
            if upload.serial and given.name not in code:
                first = given.with_name(AGAIN.sub("", given.name))
            files.pop(first, None)
            files[first] = upload.path
            uploaded.setdefault(first, []).append(given)
            if not is_code(given):
                files[given] = upload.path  # data may well be called layer-1.npy
    notes = [
        f"The latest of {len(names)} uploads of {first} was taken: {names[-1]}."
        for first, names in uploaded.items()
        if len(names) > 1 and (is_code(first) or first in names or first.name in code)
    ]
    return files, notes


def later_rivals(bot: Bot, uploaded: Sequence[Path]) -> list[str]:
    """Notes on what was uploaded after the bot and may be meant in its place."""
    own, imported = Path(bot.file.parts[0]), imported_modules(bot.root / bot.file)
    later = [
        name
        for name in uploaded[uploaded.index(own) + 1 :]
        if is_code(name) and name.stem not in imported
    ]
    bots = [name for name in later if is_a_bot(bot.root / name)]
    if versions := [name for name in bots if name.stem.startswith(own.stem) or not is_python(name)]:
        raise LeagueError(
            f"Cannot tell which file is the bot: {own}, or {versions[-1]}, which was uploaded "
            "later. Remove the one that should not play."
        )
    others = [name for name in later if name in bots or name.suffix not in (".py", ".zip")]
    return [f"{name} was uploaded after {own}, but does not play." for name in others]


def _latest(attempts: Sequence[str]) -> str:
    if len(attempts) == 1 or all(re.fullmatch(r"\d+|\d{4}(-\d\d){5}", each) for each in attempts):
        return max(attempts, key=lambda each: (len(each), each))
    # 1.3.2026 is in March or in January. It matters only if the two readings disagree.
    verdicts = set()
    for order in ("DMY", "MDY"):
        times = {time: each for each in attempts if (time := _read_time(each, order))}
        if len(times) == len(attempts):
            verdicts.add(times[max(times)])
    if len(verdicts) != 1:
        raise LeagueError(
            f"Cannot tell which attempt is the latest: {' or '.join(attempts)}. Remove the others."
        )
    return verdicts.pop()


def _read_time(text: str, order: str) -> datetime | None:
    import dateparser  # here, since it is slow to load and few exports need it

    # A file's name cannot hold a colon, so 9:26 p.m. arrives as "926 p.m." or "9_26 p.m.".
    text = re.sub(r"(?<=\s)(\d\d?)(?:[_.h]| h )?(\d\d)(?=\D*$)", r"\1:\2", text)
    text = re.sub(r"\b([ap])\.\s?m\b\.?", r"\1m", text)
    time = dateparser.parse(text, settings={"DATE_ORDER": order, "STRICT_PARSING": True})
    # The library reads 28.2.2026 in either order, though it rules one out.
    first = re.match(r"(\d\d?)[-._]\d", text)
    is_swapped = time and first and int(first[1]) != (time.day if order == "DMY" else time.month)
    return None if is_swapped else time
