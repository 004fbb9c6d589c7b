"""How readable a player is: what they play for each stake, and how well that can be guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from matches.game.rules import CARDS, PRIZES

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
