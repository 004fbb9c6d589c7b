"""The tables in play, as the whole room may see them: by a spectator's view."""

from typing import NamedTuple

from lobby.tournaments.overview import Overview
from matches.display.pieces import Player, players_of
from matches.game.words import listing
from matches.records.snapshot import load
from matches.services import recent


class TableInPlay(NamedTuple):
    number: int
    code: str
    round: int
    players: list[Player]

    @property
    def awaited(self) -> str:
        return listing([player.name for player in self.players if not player.has_bid] or ["nobody"])


def tables_in_play(overview: Overview, most: int | None = None) -> list[TableInPlay]:
    """Those furthest behind first, since the room is waiting for them."""
    tables = []
    for table in overview.live_tables:
        if table.code:
            state = (recent.as_of(table.code, table.changed_at) or load(table.code)).state(None)
            tables.append(TableInPlay(table.number, table.code, state["round"], players_of(state)))
    if most is not None and len(tables) > most:
        tables = sorted(tables, key=lambda table: table.round)[:most]
    return sorted(tables)
