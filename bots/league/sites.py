"""How course sites name what they export, and whose each file therefore is."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import yaml

from bots.league.entrants import LeagueError
from bots.league.sources import name_of

SITE_FILES = ("index.html", "submission_metadata.yml")
"""What a site adds to an export for the teacher."""


class Upload(NamedTuple):
    """One file or folder at the top of an export. The fields are the groups of a site's form."""

    path: Path
    student: str
    """The same for all of one student's uploads, and for nobody else's."""
    name: str = ""
    id: str = ""
    late: str | None = None
    attempt: str = ""
    """When it was handed in."""
    serial: str = ""
    """It rises with each upload, where a site numbers files and not attempts."""
    file: str = ""
    """The name that the student gave it. A folder has none, and its contents keep theirs."""
    receipt: str = ""
    """It is the site's own note of an attempt."""


Roster = dict[str, tuple[str, str]]
"""From `Upload.student` to a name and an id, where a site keeps those apart from the files."""


def _from_receipts(uploads: Sequence[Upload]) -> Roster:
    roster = {}
    for upload in uploads:
        text = upload.path.read_text("utf-8-sig", "replace") if upload.receipt else ""
        if found := re.match(r"[^:\n]+:\s*(.+?) \(([^()\n]+)\)\s*$", text, re.MULTILINE):
            roster[upload.student] = found[1], found[2]
    return roster


def _from_metadata(uploads: Sequence[Upload]) -> Roster:
    file = uploads[0].path.with_name("submission_metadata.yml")
    if not file.exists():
        return {}
    try:
        # This loader builds only text, lists and mappings, and passes over Ruby's tags.
        submissions = yaml.load(file.read_bytes(), yaml.BaseLoader)
        return {
            key: (
                " and ".join(each[":name"] for each in entry[":submitters"]),
                ", ".join(filter(None, (each.get(":sid") for each in entry[":submitters"]))),
            )
            for key, entry in submissions.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise LeagueError(f"{file.name} cannot be read. Export the class again.") from error


class Site(NamedTuple):
    name: str
    form: str
    roster: Callable[[Sequence[Upload]], Roster] = lambda uploads: {}


SITES = (
    Site(
        "Moodle",
        r"(?P<student>(?P<name>.+?)_(?P<id>\d+))_assignsubmission_[a-z]+(_(?P<file>.*))?",
    ),
    Site(
        "Blackboard",
        r"(?P<student>.+?_(?P<id>[^_]+))_attempt_(?P<attempt>\d{4}(-\d\d){5})"
        r"(_(?P<file>.+)|(?P<receipt>\.txt))",
        _from_receipts,
    ),
    Site(
        "Brightspace",
        r"(?P<student>(?P<id>\d+))-\d+ - (?P<name>.+?) ?- "
        r"(?P<attempt>((?! - ).)*\d{4}((?! - ).)*)( - (?P<file>.+))?",
    ),
    Site(
        "Gradescope", r"(?P<student>(?P<name>submission_(?P<attempt>(?P<id>\d+))))", _from_metadata
    ),
    Site(
        "Canvas",
        r"((?!LATE_|anon_)(?P<name>(?!\d+_)[^_]+(_(?!\d+_)[^_]+)*?)_)?"
        r"((?P<late>LATE|late)_)?"
        r"(?P<student>(anon_)?(?P<id>(?<=anon_)[^_]+|[1-9]\d*))_"
        r"((?P<serial>[1-9]\d*)_|(?=(text|link)\.html$))(?P<file>.+)",
    ),
)


def _classroom(items: Sequence[Path]) -> list[Site]:
    """Its folders look like any others, so it takes a repository, or a folder named after them."""
    folders = [item for item in items if item.is_dir()]
    names = [name_of(each) for each in folders]
    wrapper = name_of(folders[0].parent) if folders else ""
    prefix = wrapper.removesuffix("-submissions")
    if prefix == wrapper or not all(name.startswith(f"{prefix}-") for name in names):
        columns = zip(*(name.split("-")[:-1] for name in names), strict=False)
        prefix = "-".join(words[0] for words in takewhile(lambda each: len({*each}) == 1, columns))
        is_cloned = wrapper.startswith(prefix) or any(any(f.glob(".git*")) for f in folders)
        if len(folders) < 2 or not prefix or not is_cloned:
            return []
    return [Site("GitHub Classroom", rf"{re.escape(prefix)}-(?P<student>(?P<id>.+))")]


def read_export(items: Sequence[Path]) -> tuple[str, list[Upload]]:
    """The site whose form at least half of these have, and those that have it."""
    items = [item for item in items if item.name not in SITE_FILES]
    for site in (*SITES, *_classroom(items)):
        uploads = [
            Upload(item, **found.groupdict(default=""))
            for item in items
            if (found := re.fullmatch(site.form, name_of(item)))
        ]
        if uploads and 2 * len(uploads) >= len(items) and not _is_chance(uploads):
            roster = site.roster(uploads)
            return site.name, [
                _named(each, *roster.get(each.student, ("", ""))) for each in uploads
            ]
    return "", []


def _is_chance(uploads: Sequence[Upload]) -> bool:
    """A plain folder's `hw_3_1001_bot.py` and `hw_3_1002_bot.py` are not one student's."""
    serials = [(each.student, each.serial) for each in uploads if each.serial]
    files = {(each.student, each.file) for each in uploads}
    return len(set(serials)) < len(serials) or len(files) == 1 < len(serials)


def _named(upload: Upload, name: str, student_id: str) -> Upload:
    name = (
        name or upload.name or (upload.student if upload.student.startswith("anon_") else upload.id)
    )
    student = f"{name} {student_id}" if student_id else upload.student
    return upload._replace(student=student, name=name.strip(), id=student_id or upload.id)
