"""The profile's "How well do you bid?": accuracy over time, and the habit that costs most."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from matches.display.charts import Axis, LineChart, Series
from replay.display.bars import cost_in_words, percent
from replay.study.record import GradedBid, Record

SMALLEST_BIG_LANTERN = 5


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
    def __init__(self, records: Sequence[Record]) -> None:
        """Oldest first."""
        self.records = [record for record in records if record.counted]
        self._accuracies = [record.accuracy or 0 for record in self.records]

    @property
    def accuracy(self) -> str:
        return percent(fmean(self._accuracies))

    @property
    def costliest_habit(self) -> Habit | None:
        by_name = defaultdict(list)
        for record in self.records:
            for bid in record.mistakes:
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
