"""The tables in play, as the whole room may see them: by a spectator's view."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Sum

from lobby.tournaments.models import Tournament
from lobby.tournaments.refusals import NoSuchTournament
from matches.display.pieces import Player, players_of
from matches.display.words import isolated
from matches.identity.hidden_names import HiddenNames
from matches.live import hub
from matches.models import Match
from matches.records import recent
from matches.records.snapshot import load


class TableInPlay(NamedTuple):
    number: int
    code: str
    round: int
    is_hurried: bool
    players: list[Player]

    @property
    def awaited(self) -> list[str]:
        return [isolated(player.name) for player in self.players if not player.has_bid]


def tables_in_play(tournament: Tournament, most: int, hidden: HiddenNames) -> list[TableInPlay]:
    """Those furthest behind, since the room is waiting for them."""
    playing = tournament.tables.filter(round=tournament.round, match__status=Match.Status.PLAYING)
    slowest = playing.order_by("match__round", "number")[:most]
    tables = []
    columns = "number", "match__code", "match__version", "match__changed_at"
    for number, code, version, changed_at in slowest.values_list(*columns):
        snapshot = hidden.at_table(recent.matches.as_of(code, version, changed_at) or load(code))
        state, is_hurried = snapshot.state(None), bool(snapshot.match.hurried_until)
        tables.append(TableInPlay(number, code, state["round"], is_hurried, players_of(state)))
    return sorted(tables)


class Activity(NamedTuple):
    """Its version rises whenever a tournament changes, or any match of its round."""

    version: int
    is_over: bool = False


class ActivitySource(hub.Source[Activity]):
    def versions(self, codes: Sequence[str]) -> dict[str, int]:
        found = Tournament.objects.filter(code__in=codes).only("code", "version", "round")
        return {each.code: _version_of_activity(each) for each in found}


def _version_of_activity(tournament: Tournament) -> int:
    tables = tournament.tables.filter(round=tournament.round)
    moves: int = tables.aggregate(total=Sum("match__version", default=0))["total"]
    # The sum starts again with each round, so the tournament's own version must outweigh it.
    return (tournament.version << 32) + moves


def _load_activity(code: str) -> Activity:
    if version := ACTIVITY.versions([code]).get(code):
        return Activity(version)
    raise NoSuchTournament


ACTIVITY = ActivitySource(Tournament, _load_activity)
