"""A player's own latest matches, and how well they bid in them."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, QuerySet

from matches.display.charts import Axis, LineChart, Series
from matches.game.rules import CARDS
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot, load_all
from replay.models import Analysis
from replay.playback import Playback
from replay.review import analyses
from replay.review.habits import Choice
from replay.review.lessons import cost_in_words, percent
from replay.review.scorecard import GradedBid, Scorecard, scorecard_of

WINDOW = 200
GRADED_WINDOW = 30
ANALYSED_AT_ONCE = 2
"""Few, so that somebody who opens a review does not wait behind a whole history."""


SMALLEST_BIG_LANTERN = 5


class GradedMatches(NamedTuple):
    scorecards: dict[str, Scorecard]
    """By the match's code, oldest first."""
    waiting: int
    """How many more have yet to be analysed."""


def choices_by_match(user_id: int) -> list[list[Choice]]:
    """For each of the latest `WINDOW` ended matches, oldest first."""
    return [_own_choices(*each) for each in _with_snapshots(list(_ended_seats(user_id)[:WINDOW]))]


def graded_matches(user_id: int) -> GradedMatches:
    """The latest two-seat matches. It asks for the newest of those that lack an analysis."""
    ended = _ended_seats(user_id).filter(match__round__gt=1)
    seats = list(ended.alias(size=Count("match__seats")).filter(size=2)[:GRADED_WINDOW])
    stored = Analysis.objects.in_bulk([seat.match_id for seat in seats])
    scorecards, waiting = {}, []
    for snapshot, seat in _with_snapshots(seats):
        if analysis := stored.get(seat.match_id):
            games = Playback(snapshot.state(None)).games
            scorecard = scorecard_of(games, analysis.estimates, seat.number, seat.bot_from_round)
            scorecards[snapshot.match.code] = scorecard
        else:
            waiting.append(snapshot)
    for snapshot in reversed(waiting[-ANALYSED_AT_ONCE:]):
        analyses.estimates_for(snapshot, is_awaited=False)
    return GradedMatches(scorecards, len(waiting))


def _ended_seats(user_id: int) -> QuerySet[Seat]:
    ended = Seat.objects.filter(user=user_id, match__ended_at__isnull=False, match__round__gt=0)
    return ended.select_related("match").order_by("-match__ended_at", "-pk")


def _with_snapshots(newest_first: Sequence[Seat]) -> list[tuple[Snapshot, Seat]]:
    """Oldest first."""
    found = load_all(Match.objects.filter(pk__in=[seat.match_id for seat in newest_first]))
    return [(found[seat.match.code], seat) for seat in reversed(newest_first)]


def _own_choices(snapshot: Snapshot, seat: Seat) -> list[Choice]:
    """Without the bids of the clock, or of a bot that took the seat over."""
    hand, choices = CARDS, []
    for resolved in snapshot.state(None)["rounds"]:
        if seat.bot_from_round and resolved["round"] >= seat.bot_from_round:
            break
        card = resolved["bids"][seat.number]
        if seat.number not in resolved["auto"]:
            choices.append(Choice(resolved["stake"], hand, card))
        hand = tuple(held for held in hand if held != card)
    return choices


class Habit(NamedTuple):
    name: str
    bids: Sequence[GradedBid]

    @property
    def total(self) -> float:
        return sum(bid.cost for bid in self.bids)

    @property
    def usual_cost(self) -> str:
        return cost_in_words(self.total / len(self.bids))


class Progress:
    def __init__(self, scorecards: Sequence[Scorecard]) -> None:
        """Oldest first."""
        self.scorecards = [scorecard for scorecard in scorecards if scorecard.counted]
        self._accuracies = [scorecard.accuracy or 0 for scorecard in self.scorecards]

    @property
    def accuracy(self) -> str:
        return percent(fmean(self._accuracies))

    @property
    def costliest_habit(self) -> Habit | None:
        by_name = defaultdict(list)
        for scorecard in self.scorecards:
            for bid in scorecard.mistakes:
                by_name[_habit_of(bid)].append(bid)
        habits = (Habit(*each) for each in by_name.items())
        return max(habits, key=lambda habit: habit.total, default=None)

    def chart(self) -> LineChart:
        shares = self._accuracies
        return LineChart(
            title="Accuracy, match by match",
            summary=f"Your accuracy in each match, from {percent(shares[0])} in the oldest "
            f"to {percent(shares[-1])} in the latest.",
            x=Axis.covering("Match, oldest first", (1, len(shares))),
            y=Axis("Accuracy", (0, 0.25, 0.5, 0.75, 1), percent),
            series=[Series("Accuracy", list(enumerate(shares, 1)))],
        )


def _habit_of(mistake: GradedBid) -> str:
    size = "big" if mistake.stake >= SMALLEST_BIG_LANTERN else "small"
    stakes = "on Storms" if mistake.stake < 0 else f"for {size} Lanterns"
    good = mistake.options.good
    if good[0] < mistake.card < good[-1]:
        return f"Bidding in between {stakes}, where only higher or lower will do"
    return f"Bidding too {'low' if mistake.card < good[0] else 'high'} {stakes}"
