"""The profile's "How readable are you?": a heat map, and a guesser's record against chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from matches.game.rules import CARDS
from matches.game.simulation import interval
from matches.game.words import signed
from replay.study import habits

SHADES = 4
FEWEST_GUESSES_TO_JUDGE = 20
# The heat map's grid, in the units of its SVG.
LEFT, TOP, CELL_WIDTH, CELL_HEIGHT = 40, 36, 24, 22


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
    height = TOP + CELL_HEIGHT * len(habits.STAKES)

    def __init__(self, matches: Sequence[Sequence[habits.Choice]]) -> None:
        self.match_count = sum(map(bool, matches))
        self.guesses = habits.guess_through(matches)
        self._tally = habits.tally(matches)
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
        for index, stake in enumerate(reversed(habits.STAKES)):
            counts = [(x, self._tally[stake, card]) for x, card in self.columns]
            most = max(times for _, times in counts) or 1
            cells = [Cell(x, times, math.ceil(SHADES * times / most)) for x, times in counts]
            bound = {habits.STAKES[0]: "≤", habits.STAKES[-1]: "≥"}.get(stake, "")
            rows.append(Row(TOP + CELL_HEIGHT * index, bound + signed(stake), cells))
        return rows
