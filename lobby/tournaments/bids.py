"""What the room played: every revealed bid, as a heat map and as spreadsheets."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lobby.tournaments.overview import Overview, TableState
from lobby.tournaments.standings import PARTS_OF_A_POINT, Seating
from matches.display.charts import HeatMap, stake_row
from matches.game.rules import CARDS, Game
from matches.models import Event
from matches.runtime.database import batches

TABLES_PER_BATCH = 100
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
                name=overview.entrants[entrant].shown_name if entrant else "House bot",
                card=turn["bids"][seat],
                by_clock=seat in turn["auto"],
                took_stake=seat == turn["taker"],
            )


def _turns(overview: Overview) -> Iterator[tuple[TableState, dict[str, Any]]]:
    """Between batches it holds no query open."""
    for batch in batches(overview.all_tables(), TABLES_PER_BATCH):
        tables = {table.code: table for table in batch}
        events = Event.objects.filter(match__code__in=tables, type="round_resolved")
        for code, turn in events.order_by("match", "seq").values_list("match__code", "details"):
            yield tables[code], turn


def count_cards(times: dict[str, list[int]], seating: Seating, game: Game) -> None:
    """Add a match to a tournament's `cards_played`. Only entrants' own choices count."""
    for turn in game.rounds:
        stake = stake_row(turn.stake)
        for seat, card in enumerate(turn.bids):
            if seating[seat] and seat not in turn.auto:
                times.setdefault(str(stake), [0] * len(CARDS))[CARDS.index(card)] += 1


def heat_map(overview: Overview) -> HeatMap:
    return HeatMap(
        "Times that each card was chosen for each stake. The brightest in a row was the favourite.",
        {int(stake): counts for stake, counts in overview.tournament.cards_played.items()},
    )


def standings_rows(overview: Overview) -> Iterator[tuple[object, ...]]:
    for each in overview.standings:
        rank, points = overview.ranks[each.pk], round(each.points / PARTS_OF_A_POINT, 4)
        yield rank, each.pk, each.name, each.kind, points, each.score, each.played, each.withdrawn
