"""How far a two-seat room was from equilibrium: its cards, beside those of perfect play."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from lobby.tournaments import grading
from lobby.tournaments.bids import map_of_cards_played
from lobby.tournaments.overview import Overview
from lobby.tournaments.standings import Seating
from matches.display.charts import HeatMap, stake_row
from matches.game.grades import GradedCard, Habit, Options, habits_in
from matches.game.rules import CARDS, Game
from matches.models import Match
from matches.records.snapshot import load_all
from matches.runtime.database import batches

MOST_MATCHES = 300
"""The latest. Each takes most of a second to grade."""
MATCHES_PER_BATCH = 50


class Debrief(NamedTuple):
    matches: int
    times_played: dict[int, list[int]]
    times_perfect: dict[int, list[float]]
    mattered: int
    """The bids for which some card was a mistake."""
    good: int
    habit: Habit | None
    """The commonest kind of mistake."""

    @property
    def played(self) -> HeatMap:
        return map_of_cards_played(self.times_played)

    @property
    def perfect(self) -> HeatMap:
        caption = gettext(
            "Times that perfect play would have chosen each card, on average, "
            "with the same hands, scores and prizes."
        )
        return HeatMap(caption, self.times_perfect)


class DebriefSoFar(NamedTuple):
    debrief: Debrief | None
    """None while matches are waiting, or if no entrant has chosen a card in one that is over."""
    waiting: int
    left_out: int


def debrief_of(overview: Overview) -> DebriefSoFar:
    """It asks for the grades that are lacking."""
    duels = grading.duels(overview)
    latest = duels[-MOST_MATCHES:]
    waiting = grading.ask_later(overview, latest)
    seatings = tuple((str(table.code), table.seating) for table in latest)
    return DebriefSoFar(None if waiting else _debrief(seatings), waiting, len(duels) - len(latest))


# A whole room reads the same one, in any language, and matches that are over never change.
@lru_cache(maxsize=8)
def _debrief(seatings: tuple[tuple[str, Seating], ...]) -> Debrief | None:
    by_match = list(filter(None, _choices_by_match(dict(seatings))))
    choices = [choice for match in by_match for choice in match]
    if not choices:
        return None
    played = defaultdict[int, list[int]](lambda: [0] * len(CARDS))
    perfect = defaultdict[int, list[float]](lambda: [0] * len(CARDS))
    for stake, card, options in choices:
        played[stake_row(stake)][CARDS.index(card)] += 1
        for held, share in options.mix.items():
            perfect[stake_row(stake)][CARDS.index(held)] += share
    mattered = [choice for choice in choices if choice.options.matters]
    habits = habits_in(choices)
    return Debrief(
        matches=len(by_match),
        times_played=dict(played),
        times_perfect=dict(perfect),
        mattered=len(mattered),
        good=sum(not choice.is_mistake for choice in mattered),
        habit=max(habits, key=lambda habit: (len(habit.costs), sum(habit.costs)), default=None),
    )


def _choices_by_match(seatings: dict[str, Seating]) -> Iterator[list[GradedCard]]:
    """Only entrants' own choices count."""
    for codes in batches(list(seatings), MATCHES_PER_BATCH):
        grades = grading.grader().grades_of(codes)
        for code, snapshot in load_all(Match.objects.filter(code__in=grades)).items():
            assert snapshot.game
            game, choices = Game.deal(2, snapshot.game.deck), []
            for resolved, by_seat in zip(snapshot.game.rounds, grades[code], strict=True):
                for seat, card in enumerate(resolved.bids):
                    bot_from = snapshot.seats[seat].bot_from_round
                    is_bot = not seatings[code][seat] or (bot_from and game.round >= bot_from)
                    if not (is_bot or seat in resolved.auto):
                        options = Options(game.hands[seat], by_seat[seat])
                        choices.append(GradedCard(resolved.stake, card, options))
                game = game.play_round(resolved.bids)
            yield choices
