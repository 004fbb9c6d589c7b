"""The tables in play, as the whole room may see them: by a spectator's view."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Sum

from lobby.tournaments.models import Tournament
from matches.display.pieces import Player, players_of
from matches.game.words import listing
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
    def awaited(self) -> str:
        return listing([player.name for player in self.players if not player.has_bid] or ["nobody"])


def tables_in_play(tournament: Tournament, most: int) -> list[TableInPlay]:
    """Those furthest behind, since the room is waiting for them."""
    playing = tournament.tables.filter(round=tournament.round, match__status=Match.Status.PLAYING)
    slowest = playing.order_by("match__round", "number")[:most]
    tables = []
    for number, code, changed_at in slowest.values_list(
        "number", "match__code", "match__changed_at"
    ):
        snapshot = recent.as_of(code, changed_at) or load(code)
        state, is_hurried = snapshot.state(None), bool(snapshot.match.hurried_until)
        tables.append(TableInPlay(number, code, state["round"], is_hurried, players_of(state)))
    return sorted(tables)


def activity(codes: Collection[str]) -> dict[str, tuple[int, int | None]]:
    """By tournament, something that changes whenever it does, or a match of its round."""
    return {
        each.code: (each.version, _sum_of_versions(each))
        for each in Tournament.objects.filter(code__in=codes).only("code", "version", "round")
    }


def _sum_of_versions(tournament: Tournament) -> int | None:
    tables = tournament.tables.filter(round=tournament.round)
    total: int | None = tables.aggregate(total=Sum("match__version"))["total"]
    return total
