"""A tournament as one person's page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.overview import Overview, TableState, overview_of
from lobby.tournaments.standings import PARTS_OF_A_POINT, points_of
from matches.display.words import (
    decimal,
    isolated,
    left_to_right,
    listing,
    numeral,
    player_name,
    sentences,
    versus,
)
from matches.game.strategies import DEFAULT_STRATEGY, STRATEGIES
from matches.identity.hidden_names import NONE_HIDDEN, HiddenNames
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records import clock

NOBODY = Identity()
ROWS_SHOWN = 30
TABLES_SHOWN = 12
PODIUM_PLACES = 5
TWELFTHS = {2: "⅙", 3: "¼", 4: "⅓", 6: "½", 8: "⅔", 9: "¾", 10: "⅚"}


def points_label(points: int) -> str:
    whole, part = divmod(points, PARTS_OF_A_POINT)
    if part and part not in TWELFTHS:
        return decimal(points / PARTS_OF_A_POINT, 2)
    return left_to_right(f"{whole or ''}{TWELFTHS[part]}") if part else str(whole)


class Row(NamedTuple):
    entrant: Entrant
    rank: int
    points: str
    score: str
    is_you: bool


class Meeting(NamedTuple):
    """One entrant's match."""

    table: TableState
    opponents: str
    outcome: str


@dataclass
class Page:
    overview: Overview
    identity: Identity = NOBODY
    is_organiser: bool = False
    is_owner: bool = False
    """An organiser by having made it, and not by its link."""
    hidden: HiddenNames = NONE_HIDDEN

    def __post_init__(self) -> None:
        self.overview = self.overview.without(self.hidden)
        self.tournament = self.overview.tournament
        self.code = self.tournament.code
        self.you = self.overview.entrant_of(self.identity)

    @cached_property
    def url(self) -> str:
        return self.tournament.get_absolute_url()

    @property
    def projector_url(self) -> str:
        return reverse("tournaments:projector", args=[self.code])

    @property
    def progress(self) -> str:
        tournament, playing = self.tournament, len(self.overview.live_tables)
        values = {"round": tournament.round, "rounds": tournament.rounds, "count": playing}
        if not tournament.round:
            is_over = tournament.is_over
            return (
                gettext("Closed before it began.") if is_over else gettext("Waiting for round 1.")
            )
        if self.overview.is_over:
            return gettext("Finished after round %(round)s.") % values
        if tournament.is_over:
            sentence = ngettext(
                "Round %(round)s is the last. %(count)s table is still playing.",
                "Round %(round)s is the last. %(count)s tables are still playing.",
                playing,
            )
        elif playing and tournament.rounds:
            sentence = gettext("Round %(round)s of %(rounds)s.")
        elif playing:
            sentence = gettext("Round %(round)s.")
        elif tournament.rounds:
            sentence = gettext("Round %(round)s of %(rounds)s is over.")
        else:
            sentence = gettext("Round %(round)s is over.")
        return sentences([sentence % values, self.overview.hold_up]).strip()

    @property
    def who_plays(self) -> str:
        return {
            Tournament.Entry.PEOPLE.value: gettext("People only: no agents take part."),
            Tournament.Entry.AGENTS.value: gettext("Agents only: programs play, and people watch."),
            Tournament.Entry.BOTH.value: gettext("People and agents: you may meet a program."),
        }[self.tournament.entry]

    @property
    def has_more_rounds(self) -> bool:
        return not self.tournament.is_over and self.tournament.rounds_left > 0

    @property
    def may_join(self) -> bool:
        is_open = self.has_more_rounds and self.tournament.admits(Seat.Kind.HUMAN)
        return is_open and not (self.you or self.tournament.door_closed)

    @property
    def may_enter_a_bot(self) -> bool:
        is_open = self.has_more_rounds and self.tournament.admits(Seat.Kind.AGENT)
        you = self.you
        is_free = you.program_id and not you.removed if you else not self.tournament.door_closed
        return bool(settings.HOSTING and is_open and is_free)

    @property
    def may_hand_over(self) -> bool:
        """A guest made it, and now somebody is signed in."""
        return bool(self.is_owner and self.identity.user_id and self.tournament.guest_digest)

    @property
    def next_round(self) -> int | None:
        """If none is being played, and one may follow."""
        is_busy = self.tournament.is_over or self.overview.live_tables
        return None if is_busy else self.tournament.round + 1

    @property
    def ms_to_next_round(self) -> int | None:
        starts = None if self.overview.hold_up else self.tournament.next_round_at
        return clock.ms_until(starts, timezone.now()) if starts else None

    @cached_property
    def your_meeting(self) -> Meeting | None:
        """In the present round."""
        table = self.you and not self.you.removed and self.overview.table_of(self.you.pk)
        return self.meeting(self.you, table) if self.you and table else None

    @property
    def your_table(self) -> str | None:
        """One that waits for you, and so not one that you have left, nor your bot's."""
        if self.you and self.you.program_id:
            return None
        meeting, has_left = self.your_meeting, self.you and self.you.why_out == Entrant.WhyOut.LEFT
        return meeting.table.code if meeting and meeting.table.is_live and not has_left else None

    @property
    def you_rest(self) -> bool:
        return bool(
            self.you and self.overview.live_tables and self.you.pk in self.tournament.resting
        )

    @property
    def your_row(self) -> Row | None:
        return self.row(self.you) if self.you and not self.you.removed else None

    @property
    def leaders(self) -> list[Row]:
        """The first so many, and the reader's own."""
        rows, own = self.rows(self.overview.standings[:ROWS_SHOWN]), self.your_row
        return [*rows, own] if own and own not in rows else rows

    @property
    def rows_left_out(self) -> int:
        return max(0, len(self.overview.standings) - ROWS_SHOWN)

    @cached_property
    def _placed(self) -> list[Entrant]:
        standings, ranks = (
            self.overview.standings if self.overview.is_over else [],
            self.overview.ranks,
        )
        return [each for each in standings if each.played and ranks[each.pk] <= 3]

    @property
    def podium(self) -> list[Row]:
        return self.rows(self._placed[:PODIUM_PLACES])

    @property
    def podium_left_out(self) -> int:
        return len(self._placed[PODIUM_PLACES:])

    @property
    def tables_to_watch(self) -> list[tuple[str, str]]:
        tables = self.overview.live_tables[:TABLES_SHOWN]
        return [(t.code, versus(map(self._name, t.seating))) for t in tables if t.code]

    def meeting(self, entrant: Entrant, table: TableState) -> Meeting:
        own = table.seating.index(entrant.pk)
        others = [seat for seat in range(len(table.seating)) if seat != own]
        opponents = listing([self._name(table.seating[seat]) for seat in others])
        return Meeting(table, opponents, self._outcome(table, own, others))

    def _outcome(self, table: TableState, own: int, others: list[int]) -> str:
        if table.status == Match.Status.ABANDONED and not table.scores:
            return pgettext("match", "Abandoned")
        if not table.scores:
            return pgettext("match", "Being played")
        if own in table.absent:
            return gettext("Not played to the end, so no points")
        values = {
            "score": numeral(table.scores[own]),
            "others": listing([numeral(table.scores[seat]) for seat in others]),
            "points": points_label(points_of(own, table.scores, table.absent)),
        }
        seated = [self.overview.entrants[each] for each in table.seating if each]
        if self.tournament.is_round_robin and any(each.is_discounted for each in seated):
            # Translators: an entrant's score, and those of the opponents: "12 to 7".
            return gettext("%(score)s to %(others)s, which counts for nobody") % values
        if table.absent == others:
            return gettext("Nobody else played to the end. Points: %(points)s") % values
        # Translators: an entrant's score, those of the opponents, and the tournament points earned.
        return gettext("%(score)s to %(others)s. Points: %(points)s") % values

    def rows(self, entrants: Iterable[Entrant]) -> list[Row]:
        return [self.row(each) for each in entrants]

    def row(self, each: Entrant) -> Row:
        rank, points = self.overview.ranks[each.pk], points_label(each.points)
        return Row(each, rank, points, numeral(each.score), each is self.you)

    def _name(self, entrant: int | None) -> str:
        if entrant:
            return isolated(player_name(self.overview.entrants[entrant].shown_name))
        name = player_name(STRATEGIES[DEFAULT_STRATEGY].bot_name, Seat.Kind.BOT)
        return gettext("%(name)s (house bot)") % {"name": name}


class Placing(NamedTuple):
    tournament: Tournament
    name: str
    own_name: str
    """If that one was made up."""
    rank: int | None
    """None for whoever was removed."""
    entrants: int
    points: str


def placings(entries: QuerySet[Entrant]) -> list[Placing]:
    found = []
    for each in entries.select_related("tournament"):
        ranks, points = overview_of(each.tournament).ranks, points_label(each.points)
        names = each.name, each.own_name
        found.append(Placing(each.tournament, *names, ranks.get(each.pk), len(ranks), points))
    return found
