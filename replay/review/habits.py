"""How readable a player is: what they play for each stake, and how well that can be guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext

from matches.display.charts import HeatMap, stake_row
from matches.game.rules import CARDS, PRIZES
from matches.game.simulation import interval

STAKES = range(min(PRIZES), max(PRIZES) + 1)
# A bid also says something about the cards and stakes beside it: this much less for each step.
NEXT_CARD = 0.35
NEXT_STAKE = 0.2
SPREAD = {
    played: [
        (slide, card, NEXT_STAKE ** abs(slide) * NEXT_CARD ** abs(card - played))
        for slide, card in product((-1, 0, 1), CARDS)
    ]
    for played in CARDS
}


FEWEST_GUESSES_TO_JUDGE = 20


class Choice(NamedTuple):
    stake: int
    hand: Sequence[int]
    card: int

    @property
    def row(self) -> int:
        """A stake swollen by the pot counts with the largest prize of its kind."""
        return stake_row(self.stake)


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
        for slide, card, weight in SPREAD[choice.card]:
            self._weights[row + slide, card] += weight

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


class Readability:
    def __init__(self, matches: Sequence[Sequence[Choice]]) -> None:
        self.match_count = sum(map(bool, matches))
        self.guesses = guess_through(matches)
        self._tally = tally(matches)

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
            return gettext("It is too early to tell. Play a few more matches.")
        at_least, chance = interval(right, made)[0], right_by_chance / made
        if at_least > 2 * chance:
            return gettext("Your bids are easy to guess. Change them more often.")
        if at_least > chance:
            return gettext("Some of your bids are easy to guess. Look for the brightest squares.")
        return gettext("Your bids are hard to guess.")

    def heat_map(self) -> HeatMap:
        return HeatMap(
            gettext("How often you bid each card for each stake."),
            {stake: [self._tally[stake, card] for card in CARDS] for stake in STAKES},
        )
