"""A tournament as one visitor's page shows it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.overview import Overview, TableState
from lobby.tournaments.standings import Standing, points_of
from matches.game.strategies import DEFAULT_STRATEGY, STRATEGIES
from matches.game.words import listing, numeral
from matches.identity.players import Identity
from matches.models import Seat
from matches.records import clock

NOBODY = Identity()
ROWS_SHOWN = 30
TABLES_SHOWN = 12
ARRIVALS_SHOWN = 60
PARTS = {"1/6": "⅙", "1/4": "¼", "1/3": "⅓", "1/2": "½", "2/3": "⅔", "3/4": "¾", "5/6": "⅚"}


def points_label(points: Fraction) -> str:
    whole, part = divmod(points, 1)
    if part and str(part) not in PARTS:
        return f"{float(points):.2f}"
    return f"{whole or ''}{PARTS[str(part)]}" if part else str(whole)


class Row(NamedTuple):
    entrant: Entrant
    rank: int
    points: str
    score: str
    is_you: bool


class Game(NamedTuple):
    """One entrant's match."""

    table: TableState
    opponents: str
    points: str
    scores: str


@dataclass
class Page:
    overview: Overview
    caller: Identity = NOBODY
    is_organiser: bool = False

    def __post_init__(self) -> None:
        self.tournament = self.overview.tournament
        self.url = self.tournament.get_absolute_url()
        self.you = self.overview.entrant_of(self.caller)

    @property
    def progress(self) -> str:
        tournament = self.tournament
        if not tournament.round:
            return "Closed before it began" if tournament.is_over else "Waiting for round 1"
        if self.overview.is_over:
            return f"Finished after round {tournament.round}"
        of = f" of {tournament.rounds}" if tournament.rounds else ""
        return f"Round {tournament.round}{of}{'' if self.overview.live_tables else ' is over'}"

    @property
    def who_plays(self) -> str:
        return {
            Tournament.Entry.PEOPLE.value: "People only: no agents take part.",
            Tournament.Entry.AGENTS.value: "Agents only: programs play, and people watch.",
            Tournament.Entry.BOTH.value: "People and agents: you may meet a program.",
        }[self.tournament.entry]

    @property
    def may_join(self) -> bool:
        is_open = self.tournament.admits(Seat.Kind.HUMAN) and not self.tournament.is_over
        return is_open and self.you is None

    @property
    def next_round(self) -> int | None:
        """If it could start now."""
        is_busy = self.tournament.is_over or self.overview.live_tables
        return None if is_busy else self.tournament.round + 1

    @property
    def ms_to_next_round(self) -> int | None:
        starts = self.tournament.next_round_at
        return clock.ms_until(starts, timezone.now()) if starts else None

    @cached_property
    def your_last_game(self) -> Game | None:
        tables = self.overview.tables_of(self.you.pk) if self.you else []
        return self.game(self.you, tables[-1]) if self.you and tables else None

    @property
    def your_table(self) -> str | None:
        game = self.your_last_game
        is_called = game and game.table.is_live and self.you and not self.you.removed
        return game.table.code if game and is_called else None

    def rows(self, most: int | None = ROWS_SHOWN) -> list[Row]:
        """The first so many, and the visitor's own."""
        standings = self.overview.standings
        own = [each for each in standings[most:] if most and self._is_you(each)]
        return [self._row(each) for each in [*standings[:most], *own]]

    @property
    def latest_arrivals(self) -> list[Row]:
        return self.rows(None)[: -ARRIVALS_SHOWN - 1 : -1]

    @property
    def rows_left_out(self) -> int:
        return max(0, len(self.overview.standings) - ROWS_SHOWN)

    @property
    def podium(self) -> list[Row]:
        placed = [each for each in self.overview.standings if each.played and each.rank <= 3]
        return [self._row(each) for each in placed] if self.overview.is_over else []

    @property
    def tables_to_watch(self) -> list[tuple[str, str]]:
        tables = self.overview.live_tables[:TABLES_SHOWN]
        return [(t.code, " v ".join(map(self._name, t.seating))) for t in tables if t.code]

    def game(self, entrant: Entrant, table: TableState) -> Game:
        own = table.seating.index(entrant.pk)
        others = [seat for seat in range(len(table.seating)) if seat != own]
        opponents = listing([self._name(table.seating[seat]) for seat in others])
        if not table.scores:
            return Game(table, opponents, "", "")
        own_score, *scores = (numeral(table.scores[seat]) for seat in (own, *others))
        points = points_label(points_of(own, table.scores))
        return Game(table, opponents, points, f"{own_score} to {listing(scores)}")

    def _name(self, entrant: int | None) -> str:
        bot_name = STRATEGIES[DEFAULT_STRATEGY].bot_name
        return self.overview.entrants[entrant].name if entrant else f"{bot_name} (house bot)"

    def _is_you(self, standing: Standing) -> bool:
        return self.you is not None and self.you.pk == standing.entrant

    def _row(self, each: Standing) -> Row:
        entrant, points = self.overview.entrants[each.entrant], points_label(each.points)
        return Row(entrant, each.rank, points, numeral(each.score), self._is_you(each))
