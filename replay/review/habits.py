"""How readable a player is: what they play for each stake, and how well that can be guessed."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from matches.game.rules import CARDS, PRIZES
from matches.game.simulation import interval
from matches.game.words import signed

STAKES = range(min(PRIZES), max(PRIZES) + 1)
# A bid also says something about the cards and stakes beside it: this much less for each step.
NEXT_CARD = 0.35
NEXT_STAKE = 0.2
SPREAD = {
    played: [
        (step, card, NEXT_STAKE ** abs(step) * NEXT_CARD ** abs(card - played))
        for step, card in product((-1, 0, 1), CARDS)
    ]
    for played in CARDS
}


SHADES = 4
FEWEST_GUESSES_TO_JUDGE = 20
# The heat map's grid, in the units of its SVG.
LEFT, TOP, CELL_WIDTH, CELL_HEIGHT = 40, 36, 24, 22


class Choice(NamedTuple):
    stake: int
    hand: Sequence[int]
    card: int

    @property
    def row(self) -> int:
        """A stake swollen by the pot counts with the largest prize of its kind."""
        return min(max(self.stake, STAKES[0]), STAKES[-1])


class Guesses(NamedTuple):
    made: int
    right: int
    right_by_chance: float


class Guesser:
    """It guesses the card in hand that the player has most often played for such a stake."""

    def __init__(self) -> None:
        self._weights: defaultdict[tuple[int, int], float] = defaultdict(float)

    def learn(self, choice: Choice) -> None:
        row = choice.row
        for step, card, weight in SPREAD[choice.card]:
            self._weights[row + step, card] += weight

    def guess(self, row: int, hand: Sequence[int]) -> int:
        return max(hand, key=lambda card: self._weights[row, card])


def guess_through(matches: Iterable[Sequence[Choice]]) -> Guesses:
    """Guess each match from those before it. The first only teaches; a last card is no choice."""
    guesser, made, right, by_chance = Guesser(), 0, 0, 0.0
    for earlier, choices in enumerate(filter(None, matches)):
        for choice in choices:
            if earlier and len(choice.hand) > 1:
                made += 1
                right += guesser.guess(choice.row, choice.hand) == choice.card
                by_chance += 1 / len(choice.hand)
        for choice in choices:
            if len(choice.hand) > 1:
                guesser.learn(choice)
    return Guesses(made, right, by_chance)


def tally(matches: Iterable[Sequence[Choice]]) -> Counter[tuple[int, int]]:
    """How often each card was played, by (stake, card)."""
    return Counter((choice.row, choice.card) for choices in matches for choice in choices)


class Cell(NamedTuple):
    x: int
    times: int
    shade: int


class Row(NamedTuple):
    y: int
    label: str
    cells: Sequence[Cell]


class Readability:
    columns = tuple((LEFT + CELL_WIDTH * index, card) for index, card in enumerate(CARDS))
    width = LEFT + CELL_WIDTH * len(CARDS)
    height = TOP + CELL_HEIGHT * len(STAKES)

    def __init__(self, matches: Sequence[Sequence[Choice]]) -> None:
        self.match_count = sum(map(bool, matches))
        self.guesses = guess_through(matches)
        self._tally = tally(matches)
        self.bid_count = self._tally.total()

    @property
    def guessed_percent(self) -> int:
        return round(100 * self.guesses.right / self.guesses.made)

    @property
    def chance_percent(self) -> int:
        return round(100 * self.guesses.right_by_chance / self.guesses.made)

    @property
    def verdict(self) -> str:
        made, right, right_by_chance = self.guesses
        if made < FEWEST_GUESSES_TO_JUDGE:
            return "It is too early to tell. Play a few more matches."
        at_least, chance = interval(right, made)[0], right_by_chance / made
        if at_least > 2 * chance:
            return "You are an open book: one card above your usual bid would often beat you."
        if at_least > chance:
            return "Your habits show. Vary your bid for the stakes with one bright square."
        return "You are hard to read: the model does not clearly beat blind luck."

    @property
    def summary(self) -> str:
        (stake, card), times = self._tally.most_common(1)[0]
        return (
            "Heat map of the cards you played against the stake. Your commonest bid is "
            f"{card} for {signed(stake)}: {times} of {self.bid_count} bids."
        )

    def rows(self) -> list[Row]:
        """The largest stake first. Each row is shaded against its own commonest card."""
        rows = []
        for index, stake in enumerate(reversed(STAKES)):
            counts = [(x, self._tally[stake, card]) for x, card in self.columns]
            most = max(times for _, times in counts) or 1
            cells = [Cell(x, times, math.ceil(SHADES * times / most)) for x, times in counts]
            bound = {STAKES[0]: "≤", STAKES[-1]: "≥"}.get(stake, "")
            rows.append(Row(TOP + CELL_HEIGHT * index, bound + signed(stake), cells))
        return rows
