"""The table that the projector features. It is read as a spectator reads it, so no bid is sealed.

People set their own pace. Bots finish in a moment, so their match is played out by the time since
it began, and the standings wait for its end. Nothing is stored, so every projector shows the same.
"""

from copy import copy
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Sum
from django.utils import timezone

from lobby.tournaments.models import Booking
from lobby.tournaments.overview import Overview, TableState
from matches.display.live_table import LiveTable
from matches.display.pieces import Player, Reveal, Stake, players_of
from matches.display.slides import slide_of
from matches.game.playback import Playback
from matches.game.rules import ROUNDS
from matches.identity.hidden_names import NONE_HIDDEN, HiddenNames
from matches.models import Match, Seat
from matches.records.snapshot import load

PACE = timedelta(seconds=2.5)
LENGTH = PACE * (ROUNDS + 2)
"""With a moment for the deal, and one for the result."""


@dataclass(frozen=True)
class Featured:
    table: TableState
    round: int
    stake: Stake | None
    reveal: Reveal | None
    players: list[Player]
    is_live: bool = False
    """Its stake is still being bid for, and its reveal is of the round before."""
    holds_standings: bool = False
    is_behind: bool = False
    """Its match has gone further than is shown, so a list of the tables would give that away."""
    changes_in: timedelta | None = None

    @property
    def leaders(self) -> list[Player]:
        best = max(player.score for player in self.players)
        return [player for player in self.players if player.score == best]

    @property
    def lead(self) -> int:
        first, second, *_ = sorted((player.score for player in self.players), reverse=True)
        return first - second


def featured(overview: Overview, hidden: HiddenNames = NONE_HIDDEN) -> Featured | None:
    """The top table, and one with people if there is any."""

    def has_people(table: TableState) -> bool:
        return any(overview.entrants[pk].kind == Seat.Kind.HUMAN for pk in table.seating if pk)

    table = min(overview.tables, key=lambda t: (not has_people(t), None in t.seating), default=None)
    if not (table and table.code) or table.status == Match.Status.ABANDONED:
        return None
    snapshot = hidden.at_table(load(table.code))
    state = snapshot.state(None)
    if has_people(table):
        live = LiveTable(state)
        now = live.stake, live.last_reveal, list(live.players)
        return Featured(table, state["round"], *now, is_live=live.is_open)
    elapsed = max(timezone.now() - (snapshot.match.started_at or timezone.now()), timedelta())
    shown, playback = min(elapsed // PACE, len(state["rounds"])), Playback(state)
    stake, reveal, players = (
        slide_of(playback, shown) if shown else (None, None, players_of(playback.state(0)))
    )
    return Featured(
        table,
        max(shown, 1),
        stake,
        reveal,
        list(players),
        holds_standings=elapsed < LENGTH or table.is_live,
        is_behind=elapsed < PACE or shown < len(state["rounds"]),
        changes_in=PACE - elapsed % PACE if elapsed < LENGTH else None,
    )


def before_the_round(overview: Overview, shown: TableState) -> Overview:
    """As if only the featured table were in play, and no other had a result."""
    tournament = copy(overview.tournament)
    tournament.settled_at = None
    earlier = Booking.objects.counted_in(tournament).filter(table__round__lt=tournament.round)
    sums = earlier.values_list("entrant").annotate(Sum("points"), Sum("score"), Count("pk"))
    totals = {pk: rest for pk, *rest in sums}
    entrants = {pk: copy(each) for pk, each in overview.entrants.items()}
    for pk, each in entrants.items():
        each.points, each.score, each.played = totals.get(pk, (0, 0, 0))
    return Overview(tournament, [shown._replace(status=Match.Status.PLAYING)], entrants)
