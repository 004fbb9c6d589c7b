"""What the room played: every revealed bid, as a heat map and as spreadsheets."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from lobby.tournaments.overview import Overview, TableState
from matches.game.rules import CARDS, PRIZES
from matches.game.words import signed
from matches.models import Event

SHADES = 4
TABLES_PER_PIECE = 100
STANDINGS_HEADER = ("rank", "entrant", "name", "kind", "points", "score", "played", "withdrawn")


class Bid(NamedTuple):
    round: int
    match: str
    turn: int
    prize: int
    stake: int
    seat: int
    entrant: int | None
    name: str
    card: int
    by_clock: bool
    took_stake: bool


class Cell(NamedTuple):
    times: int
    shade: int


def bids(overview: Overview) -> Iterator[Bid]:
    """From the matches' public logs, which hold no sealed bid."""
    for table, turn in _turns(overview):
        for seat, entrant in enumerate(table.seating):
            yield Bid(
                round=table.round,
                match=str(table.code),
                turn=turn["round"],
                prize=turn["prize"],
                stake=turn["stake"],
                seat=seat,
                entrant=entrant,
                name=overview.entrants[entrant].name if entrant else "House bot",
                card=turn["bids"][seat],
                by_clock=seat in turn["auto"],
                took_stake=seat == turn["taker"],
            )


def _turns(overview: Overview) -> Iterator[tuple[TableState, dict[str, Any]]]:
    """Between pieces it holds no query open."""
    for start in range(0, len(overview.tables), TABLES_PER_PIECE):
        tables = {table.code: table for table in overview.tables[start : start + TABLES_PER_PIECE]}
        events = Event.objects.filter(match__code__in=tables, type="round_resolved")
        for code, turn in events.order_by("match", "seq").values_list("match__code", "details"):
            yield tables[code], turn


def heat_map(overview: Overview) -> list[tuple[str, list[Cell]]]:
    """A row a stake, shaded against its own favourite card. Only entrants' own choices count."""
    least, most = PRIZES[0], PRIZES[-1]
    chosen = (bid for bid in bids(overview) if bid.entrant and not bid.by_clock)
    times = Counter((min(max(bid.stake, least), most), bid.card) for bid in chosen)
    rows = []
    for stake in sorted({stake for stake, _ in times}, reverse=True):
        counts = [times[stake, card] for card in CARDS]
        cells = [Cell(count, -(-SHADES * count // max(counts))) for count in counts]
        rows.append(({least: "≤ ", most: "≥ "}.get(stake, "") + signed(stake), cells))
    return rows


def standings_rows(overview: Overview) -> Iterator[tuple[object, ...]]:
    for each in overview.standings:
        who, points = overview.entrants[each.entrant], round(float(each.points), 4)
        yield each.rank, who.pk, who.name, who.kind, points, each.score, each.played, who.withdrawn
