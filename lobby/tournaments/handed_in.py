"""The bots that entrants have handed in, for their organiser."""

import io
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import regex
from django.db.models import QuerySet

from lobby.tournaments.models import Entrant, Tournament
from matches.identity.names import distinct_name

NOT_FOR_A_FILE = regex.compile(r"[^\p{L}\p{M}\p{N}'’-]+")


def _entries(tournament: Tournament) -> QuerySet[Entrant]:
    """A hosted agent is not among them: its source was given to the server, and not to them."""
    return tournament.entrants.filter(removed=False, program__isnull=False).select_related(
        "program"
    )


def faulty(tournament: Tournament) -> QuerySet[Entrant]:
    """Those whose present version has gone wrong."""
    return _entries(tournament).filter(program__faults__gt=0).defer("program__source")


def as_zip(tournament: Tournament) -> bytes:
    """A file for each, named after its entrant, which is how the league takes a class."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, source in _files(tournament):
            archive.writestr(name, source)
    return packed.getvalue()


def _files(tournament: Tournament) -> Iterator[tuple[str, str]]:
    taken: list[str] = []
    rows = _entries(tournament).values_list("own_name", "name", "program__source")
    for own_name, shown_name, source in rows:
        name = own_name or shown_name
        taken.append(distinct_name(NOT_FOR_A_FILE.sub(" ", name).strip() or "Entrant", taken))
        yield f"{taken[-1]}.py", source
