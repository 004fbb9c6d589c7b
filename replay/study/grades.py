"""How good each card in a hand was, knowing only what its seat knew. Chances run from 0 to 1."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

SMALLEST_MISTAKE = 0.01


class Grade(TypedDict):
    """One seat's view of one round, as it is stored. The lists run over its hand."""

    value: float
    """The chance after a best card."""
    cards: list[float]
    """The chance after each card."""
    mix: list[float]
    """How often perfect play bids each. Empty where the chances are estimates."""
    noise: list[float]
    """How much of each card's cost could be the luck of a sample."""
    settled: bool


class Options(NamedTuple):
    hand: Sequence[int]
    grade: Grade

    @property
    def mix(self) -> dict[int, float]:
        return dict(zip(self.hand, self.grade["mix"], strict=False))

    def chance(self, card: int) -> float:
        return self.grade["cards"][self.hand.index(card)]

    def cost(self, card: int) -> float:
        return max(0, self.grade["value"] - self.chance(card))

    def is_mistake(self, card: int) -> bool:
        noise = self.grade["noise"][self.hand.index(card)]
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


def points(chance: float) -> int:
    return round(100 * chance)
