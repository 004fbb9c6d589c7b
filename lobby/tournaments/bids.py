"""What the room played: every revealed bid, as a heat map and as spreadsheets."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext

from lobby.tournaments import grading
from lobby.tournaments.overview import Overview, TableState
from lobby.tournaments.standings import PARTS_OF_A_POINT, Seating
from matches.display.charts import HeatMap, stake_row
from matches.game.grades import Grade, Options
from matches.game.rules import CARDS, Game
from matches.models import Event
from matches.runtime import limits
from matches.runtime.database import batches

TABLES_PER_BATCH = 40
EVENTS_READ = ("round_opened", "bid_placed", "round_resolved")
GRADING_SECONDS = 25
"""How long a download may wait for grades: well within a proxy's or a program's patience."""
GRADING = limits.Queue(1)
NOT_GRADED = "not graded yet"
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
    hand: str
    """Before the bid, as a JSON list."""
    scores: str
    """Before the turn, by seat, as a JSON list."""
    seconds: float
    """From the opening of the turn."""
    perfect_probability: float | str | None
    cost: float | str | None
    """In winning chance, from 0 to 1. Both are `NOT_GRADED` where a grade is still to come, and
    None for a match in play or a larger table."""


class LogLine(NamedTuple):
    type: str
    at: datetime
    details: dict[str, Any]


def grade_in_time(overview: Overview) -> bool:
    """Whether all is graded. What there is no time for goes on in the background."""
    until, duels = time.monotonic() + GRADING_SECONDS, grading.duels(overview)
    if not grading.ask_later(overview, duels):
        return True
    with GRADING.turn():
        grading.grader().work_through(grading.codes_of(duels), until)
    return not grading.ask_later(overview, duels)


def bids(overview: Overview) -> Iterator[Bid]:
    """From the matches' public logs, which hold no sealed bid. Between batches no query is open."""
    for tables in batches(overview.all_tables(), TABLES_PER_BATCH):
        logs = defaultdict(list)
        events = Event.objects.filter(
            match__code__in=grading.codes_of(tables), type__in=EVENTS_READ
        )
        for code, *line in events.order_by("match", "seq").values_list(
            "match__code", *LogLine._fields
        ):
            logs[code].append(LogLine(*line))
        duels = [table for table in tables if grading.can_grade(table)]
        grades = grading.grader().grades_of(grading.codes_of(duels))
        for table in tables:
            yield from _bids_at(table, logs[table.code], grades.get(str(table.code)), overview)


def _bids_at(
    table: TableState, log: Sequence[LogLine], grades: list[list[Grade]] | None, overview: Overview
) -> Iterator[Bid]:
    hands, scores = [list(CARDS) for _ in table.seating], [0] * len(table.seating)
    no_grade = NOT_GRADED if grading.can_grade(table) else None
    for turn, seconds in _timed_turns(log):
        for seat, (entrant, card) in enumerate(zip(table.seating, turn["bids"], strict=True)):
            options = Options(hands[seat], grades[turn["round"] - 1][seat]) if grades else None
            yield Bid(
                round=table.round,
                match=str(table.code),
                turn=turn["round"],
                prize=turn["prize"],
                stake=turn["stake"],
                seat=seat,
                entrant=entrant,
                name=overview.entrants[entrant].shown_name if entrant else "House bot",
                card=card,
                by_clock=seat in turn["auto"],
                took_stake=seat == turn["taker"],
                hand=json.dumps(hands[seat]),
                scores=json.dumps(scores),
                seconds=round(seconds[seat], 3),
                perfect_probability=round(options.mix[card], 4) if options else no_grade,
                cost=round(float(options.cost(card)), 4) if options else no_grade,
            )
            hands[seat].remove(card)
        if turn["taker"] is not None:
            scores[turn["taker"]] += turn["stake"]


def _timed_turns(log: Sequence[LogLine]) -> Iterator[tuple[dict[str, Any], dict[int, float]]]:
    """Each resolved turn, with the seconds that each seat took."""
    seconds = {}
    for line in log:
        if line.type == "round_opened":
            opened_at = line.at
        elif line.type == "bid_placed":
            # The server's time may have been set back meanwhile.
            seconds[line.details["seat"]] = max(0.0, (line.at - opened_at).total_seconds())
        else:
            yield line.details, dict(seconds)


def count_cards(times: dict[str, list[int]], seating: Seating, game: Game) -> None:
    """Add a match to a tournament's `cards_played`. Only entrants' own choices count."""
    for turn in game.rounds:
        stake = stake_row(turn.stake)
        for seat, card in enumerate(turn.bids):
            if seating[seat] and seat not in turn.auto:
                times.setdefault(str(stake), [0] * len(CARDS))[CARDS.index(card)] += 1


def heat_map(overview: Overview) -> HeatMap:
    played = overview.tournament.cards_played
    return map_of_cards_played({int(stake): counts for stake, counts in played.items()})


def map_of_cards_played(times: Mapping[int, Sequence[int]]) -> HeatMap:
    caption = gettext(
        "Times that each card was chosen for each stake. The brightest in a row was the favourite."
    )
    return HeatMap(caption, times)


def standings_rows(overview: Overview) -> Iterator[tuple[object, ...]]:
    for each in overview.standings:
        rank, points = overview.ranks[each.pk], round(each.points / PARTS_OF_A_POINT, 4)
        yield rank, each.pk, each.name, each.kind, points, each.score, each.played, each.withdrawn
