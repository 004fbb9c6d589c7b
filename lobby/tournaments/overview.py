"""A tournament read back, with its standings. It holds no secret of any match."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.refusals import NoSuchTournament
from lobby.tournaments.standings import Result, Seating, Standing, standings
from matches.codes import read_code
from matches.identity.players import Identity
from matches.live import hub
from matches.models import Match, Seat


class TableState(NamedTuple):
    round: int
    number: int
    seating: Seating
    code: str | None
    """None, like the status, for the moment before its match is made."""
    status: str | None
    changed_at: datetime | None
    scores: Sequence[int]
    """Empty unless it is finished."""

    @property
    def is_live(self) -> bool:
        return self.status in (None, Match.Status.PLAYING)


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    entrants: Mapping[int, Entrant]
    tables: Sequence[TableState]

    @property
    def version(self) -> int:
        return self.tournament.version

    @property
    def is_over(self) -> bool:
        """Ended, and with every result in."""
        return self.tournament.is_over and not self.live_tables

    @cached_property
    def live_tables(self) -> list[TableState]:
        return [table for table in self.tables if table.is_live]

    @property
    def newest_match(self) -> str | None:
        """None while a round's matches are still being made."""
        return self.tables[-1].code if self.tables else None

    @cached_property
    def present(self) -> list[int]:
        """Those whom the next round will seat."""
        return [pk for pk, entrant in self.entrants.items() if not entrant.withdrawn]

    @cached_property
    def standings(self) -> list[Standing]:
        """Whoever was removed before playing is left out."""
        shown = [pk for pk, each in self.entrants.items() if self.tables_of(pk) or not each.removed]
        return standings(shown, (Result(t.seating, t.scores) for t in self.tables if t.scores))

    def tables_of(self, entrant: int) -> list[TableState]:
        return self._tables_by_entrant.get(entrant, [])

    def entrant_of(self, caller: Identity) -> Entrant | None:
        """An account's own entry comes before one that its browser made as a guest."""
        own = [entrant for entrant in self.entrants.values() if caller.owns(entrant)]
        return min(own, key=lambda entrant: entrant.user_id is None, default=None)

    @cached_property
    def _tables_by_entrant(self) -> dict[int | None, list[TableState]]:
        tables = defaultdict(list)
        for table in self.tables:
            for entrant in table.seating:
                tables[entrant].append(table)
        return tables


def require_code(typed: str) -> str:
    if code := read_code(typed):
        return code
    raise NoSuchTournament


def load(typed_code: str) -> Overview:
    """The version is read first, so what comes with it is at least as new."""
    tournament = Tournament.objects.filter(code=require_code(typed_code)).first()
    if tournament is None:
        raise NoSuchTournament
    columns = "round", "number", "seating", "match__code", "match__status", "match__changed_at"
    rows = list(tournament.tables.values_list(*columns))
    scores = defaultdict(list)
    finished = Seat.objects.filter(match__tournament_table__tournament=tournament, place__gt=0)
    for code, score in finished.values_list("match__code", "score"):
        scores[code].append(score or 0)
    tables = [
        TableState(in_round, number, tuple(seating), code, status, changed_at, scores[code])
        for in_round, number, seating, code, status, changed_at in rows
    ]
    return Overview(tournament, {each.pk: each for each in tournament.entrants.all()}, tables)


TOURNAMENTS = hub.Source(Tournament, load)
