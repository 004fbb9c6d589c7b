"""How good each card was, knowing only what its seat knew. Chances run from 0 to 1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

SMALLEST_MISTAKE = 0.01
SMALLEST_WASTE = 0.5
"""In points of score."""
SMALLEST_BIG_LANTERN = 5


class Grade(TypedDict):
    """One seat's view of one round, as it is stored. The lists run over its hand."""

    value: float
    """The chance after a best card."""
    cards: list[float]
    """The chance after each card."""
    mix: NotRequired[list[float]]
    """Two seats: how often perfect play bids each."""
    reply: NotRequired[list[float]]
    """Two seats, over the other hand: the perfect mix that `cards` is measured against."""
    results: NotRequired[list[list[float]]]
    """Two seats, by own card and then the other's: the chance once both are shown."""
    noise: NotRequired[float]
    """More seats: how much of a cost could be a sample's luck. One for all keeps their order."""
    waste: NotRequired[list[float]]
    """Once the result is settled: the points of score that each gives away, on average."""


class Options(NamedTuple):
    hand: Sequence[int]
    grade: Grade

    @property
    def mix(self) -> dict[int, float]:
        """Empty where the chances are estimates."""
        return dict(zip(self.hand, self.grade.get("mix", ()), strict=False))

    def chance(self, card: int) -> float:
        return self.grade["cards"][self.hand.index(card)]

    def cost(self, card: int) -> float:
        return max(0, self.grade["value"] - self.chance(card))

    def is_mistake(self, card: int) -> bool:
        noise = self.grade.get("noise", 0)
        return not self.mix.get(card) and self.cost(card) - noise >= SMALLEST_MISTAKE

    @property
    def good(self) -> list[int]:
        return [card for card in self.hand if not self.is_mistake(card)]

    @property
    def best(self) -> int:
        """The card that perfect play likes most, or the best by estimate."""
        return max(self.hand, key=lambda card: self.mix.get(card, self.chance(card)))

    @property
    def matters(self) -> bool:
        return len(self.good) < len(self.hand)

    @property
    def is_settled(self) -> bool:
        """Lost or won whichever card is bid, or too nearly so for any to be a mistake."""
        return self.grade["value"] < SMALLEST_MISTAKE or self.worst_chance > 1 - SMALLEST_MISTAKE

    @property
    def has_a_sure_win(self) -> bool:
        """Every reply then loses, so how often a perfect opponent makes each one means nothing."""
        return bool(self.mix) and self.grade["value"] == 1

    @property
    def worst_chance(self) -> float:
        return min(self.grade["cards"])

    def waste(self, card: int) -> float:
        """0 if it is too little to speak of, or the result is still open."""
        points = self.grade["waste"][self.hand.index(card)] if "waste" in self.grade else 0
        return points if points >= SMALLEST_WASTE else 0

    @property
    def good_for_points(self) -> list[int]:
        return [card for card in self.hand if not self.waste(card)]


class GradedCard(NamedTuple):
    """A card that somebody chose for a stake."""

    stake: int
    card: int
    options: Options

    @property
    def is_mistake(self) -> bool:
        return self.options.is_mistake(self.card)

    @property
    def chance(self) -> float:
        return self.options.chance(self.card)

    @property
    def cost(self) -> float:
        return self.options.cost(self.card)

    @property
    def waste(self) -> float:
        return self.options.waste(self.card)


class Habit(NamedTuple):
    """Mistakes of one kind."""

    aim: Literal["low", "between", "high"]
    """Against the good cards."""
    stakes: Literal["storms", "small", "big"]
    costs: Sequence[float]

    @property
    def usual_cost(self) -> float:
        return sum(self.costs) / len(self.costs)


def habits_in(choices: Iterable[GradedCard]) -> list[Habit]:
    costs = defaultdict(list)
    for stake, card, options in choices:
        if options.is_mistake(card):
            costs[_aim(card, options.good), _stakes(stake)].append(options.cost(card))
    return [Habit(*kind, each) for kind, each in costs.items()]


def _aim(card: int, good: Sequence[int]) -> Literal["low", "between", "high"]:
    if card < good[0]:
        return "low"
    return "high" if card > good[-1] else "between"


def _stakes(stake: int) -> Literal["storms", "small", "big"]:
    if stake < 0:
        return "storms"
    return "big" if stake >= SMALLEST_BIG_LANTERN else "small"
