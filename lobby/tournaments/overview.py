"""A tournament at one version: its entrants and its present round. It holds no secret of a match.

Nothing here grows with the rounds already played, unless it says so.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext

from lobby.tournaments.models import Entrant, Table, Tournament
from lobby.tournaments.refusals import NoSuchTournament
from lobby.tournaments.standings import Seating, unmet
from matches.codes import read_code
from matches.display.words import commas, isolated, listing, player_name
from matches.game.rules import MIN_SEATS
from matches.identity.hidden_names import HiddenNames
from matches.identity.players import Identity
from matches.live import hub
from matches.models import Match
from matches.records.recent import Kept

OVERVIEWS_KEPT = 100
NAMES_AWAITED = 5


class TableState(NamedTuple):
    round: int
    number: int
    seating: Seating
    code: str | None
    """None, like the status, for the moment before its match is made."""
    status: str | None
    scores: Sequence[int]
    """Empty unless it is finished."""
    absent: Sequence[int]

    @property
    def is_live(self) -> bool:
        return self.status in (None, Match.Status.PLAYING)


@dataclass(frozen=True)
class Overview:
    """Threads share it, so its rows are never changed, and it keeps no translated text."""

    tournament: Tournament
    tables: Sequence[TableState]
    """Those of the present round."""
    entrants: Mapping[int, Entrant]

    @property
    def version(self) -> int:
        return self.tournament.version

    @property
    def is_over(self) -> bool:
        """Ended, and with every result in."""
        return self.tournament.settled_at is not None

    @cached_property
    def live_tables(self) -> list[TableState]:
        return [table for table in self.tables if table.is_live]

    @property
    def seated_round(self) -> int:
        """The latest round that has all its matches."""
        return self.tournament.round - bool(self.tables and not self.tables[-1].code)

    @cached_property
    def present(self) -> list[int]:
        """Those who are ready for the next round."""
        return [pk for pk, entrant in self.entrants.items() if entrant.is_present]

    @cached_property
    def standings(self) -> list[Entrant]:
        """Best first, without the removed."""
        shown = (entrant for entrant in self.entrants.values() if not entrant.removed)
        return sorted(shown, key=_merit, reverse=True)

    @cached_property
    def ranks(self) -> dict[int, int]:
        """By entrant. Those who are level share one."""
        firsts: dict[object, int] = {}
        places = enumerate(self.standings, 1)
        return {each.pk: firsts.setdefault(_merit(each), place) for place, each in places}

    def without(self, hidden: HiddenNames) -> "Overview":
        """As one reader is shown it."""
        if not hidden:
            return self
        entrants = {each.pk: each for each in hidden.in_rows(self.entrants.values())}
        shown = replace(self, tournament=as_shown(self.tournament, hidden), entrants=entrants)
        # It has no name in it, and on the event loop it could not be read again.
        vars(shown)["unplayed"] = self.unplayed
        return shown

    def table_of(self, entrant: int) -> TableState | None:
        return self._tables_by_entrant.get(entrant)

    def entrant_of(self, identity: Identity) -> Entrant | None:
        """An account's own entry comes before one that its browser made as a guest."""
        return next(
            filter(None, map(self._entrants_by_column.get, identity.columns().items())), None
        )

    def all_tables(self) -> list[TableState]:
        """Every round's. It may read the database, once a round."""
        return [*_tables_before(self.tournament.code, self.tournament.round), *self.tables]

    def history(self) -> list[Seating]:
        """Who has met whom. A round robin plays an abandoned meeting again."""
        void = Match.Status.ABANDONED if self.tournament.is_round_robin else ""
        return [table.seating for table in self.all_tables() if table.status != void]

    @cached_property
    def unplayed(self) -> list[tuple[int, int]]:
        """Between a round robin's rounds, the meetings that it lacks."""
        if self.live_tables or self.tournament.is_over or not self.tournament.is_round_robin:
            return []
        return unmet([pk for pk, each in self.entrants.items() if each.is_expected], self.history())

    @property
    def hold_up(self) -> str:
        """Between rounds, why the next cannot start."""
        if self.live_tables or self.tournament.is_over:
            return ""
        if self._awaited:
            return _waiting_for(self._awaited)
        return gettext("A round needs two entrants.") if len(self.present) < MIN_SEATS else ""

    @cached_property
    def _awaited(self) -> list[Entrant]:
        """Those sitting out, if no round can be played without them."""
        out = [each for each in self.standings if each.withdrawn and each.is_expected]
        if not self.tournament.is_round_robin:
            return out if len(self.present) < MIN_SEATS else []
        if any(map(set(self.present).issuperset, self.unplayed)):
            return []
        owing = {each for pair in self.unplayed for each in pair}
        return [each for each in out if each.pk in owing]

    @cached_property
    def _tables_by_entrant(self) -> dict[int | None, TableState]:
        return {entrant: table for table in self.tables for entrant in table.seating}

    @cached_property
    def _entrants_by_column(self) -> dict[tuple[str, object], Entrant]:
        everyone = self.entrants.values()
        return {column: each for each in everyone for column in each.identity.columns().items()}


def as_shown(tournament: Tournament, hidden: HiddenNames) -> Tournament:
    """If its name is hidden this is a copy, which must never be saved."""
    if tournament.name in hidden:
        tournament = copy(tournament)
        tournament.name = gettext("Hidden tournament")
    return tournament


def _waiting_for(awaited: Sequence[Entrant]) -> str:
    names = [isolated(player_name(each.name)) for each in awaited[:NAMES_AWAITED]]
    if len(awaited) <= NAMES_AWAITED:
        return gettext("Waiting for %(names)s to come back.") % {"names": listing(names)}
    others = len(awaited) - len(names[:-1])
    return ngettext(
        "Waiting for %(names)s and %(count)s other to come back.",
        "Waiting for %(names)s and %(count)s others to come back.",
        others,
    ) % {"names": commas(names[:-1]), "count": others}


def _merit(entrant: Entrant) -> tuple[bool, int, int]:
    return not entrant.dropped_out, entrant.points, entrant.score


def require_code(typed: str) -> str:
    if code := read_code(typed):
        return code
    raise NoSuchTournament


def load(typed_code: str) -> Overview:
    """One row is read, and a version is worked out once in each process."""
    tournament = Tournament.objects.filter(code=require_code(typed_code)).first()
    if tournament is None:
        raise NoSuchTournament
    return overview_of(tournament)


_overviews = Kept[Overview](OVERVIEWS_KEPT)


def overview_of(tournament: Tournament) -> Overview:
    """For a row that has just been read."""
    overview = _overviews.as_of(tournament.code, tournament.version, tournament.changed_at)
    if overview is None:
        _overviews.keep(tournament, overview := read(tournament))
    return overview


def read(tournament: Tournament) -> Overview:
    """Each read is at least as new as the one before, so a finished table is in the standings."""
    tables = states_of(tournament.tables.filter(round=tournament.round))
    overview = Overview(tournament, tables, {each.pk: each for each in tournament.entrants.all()})
    # Now, since sockets show it from the event loop, where nothing may be read.
    _ = overview.unplayed
    return overview


def states_of(tables: QuerySet[Table]) -> list[TableState]:
    columns = "round", "number", "seating", "match__code", "match__status", "scores", "absent"
    return [
        TableState(in_round, number, tuple(seating), *rest)
        for in_round, number, seating, *rest in tables.values_list(*columns)
    ]


@lru_cache(maxsize=8)
def _tables_before(code: str, round_number: int) -> list[TableState]:
    """A round begins only when those before it are over, so these never change."""
    return states_of(Table.objects.filter(tournament__code=code, round__lt=round_number))


TOURNAMENTS = hub.Source(Tournament, load)
