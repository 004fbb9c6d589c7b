"""Two-seat positions, in batches. The arrays of a batch broadcast together.

With two seats a Storm is a Lantern in disguise: either way, the higher bid moves the lead its
own way by the size of the stake. The sign matters only when the stake stays in the pot.

A position has two halves, its hands and its standing. They meet only in a round's outcome: 1 if
my card is the higher, −1 if theirs is, and 0 for a tie.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from matches.game.arrays import BIT, HOLDS, SORTED, Ints, mask_of
from matches.game.rules import CARDS, PRIZES, ROUNDS

PRIZE = np.array([0, *PRIZES])
"""Prizes are numbered from 1 like cards, so that a set of them is a mask too."""
AT_STAKE = HOLDS @ abs(PRIZE[1:])
"""AT_STAKE[mask] is the furthest that those prizes can move the lead."""
WIDEST_LEAD = sum(map(abs, PRIZES))
KEY_SHAPE = (*[len(HOLDS)] * 3, *[2 * WIDEST_LEAD + 1] * 2)
"""How many values each field of a position can take."""
OUTCOMES = np.array([0, 1, -1])
"""In this order an outcome is its own index."""


def prize_mask(prizes: Iterable[int]) -> int:
    return mask_of(PRIZES.index(prize) + 1 for prize in prizes)


class Hands(NamedTuple):
    mine: Ints
    theirs: Ints

    @classmethod
    def from_keys(cls, keys: Ints) -> Self:
        return cls(*np.unravel_index(keys, KEY_SHAPE[:2]))

    def keys(self) -> Ints:
        """Equal for hands that play alike.

        Only the order of the cards matters, so they are renumbered from 1 without gaps.
        """
        mine, theirs = HOLDS[self.mine], HOLDS[self.theirs]
        renumbered = BIT[(mine | theirs).cumsum(axis=-1)]
        masks = (renumbered * mine).sum(axis=-1), (renumbered * theirs).sum(axis=-1)
        return np.asarray(np.ravel_multi_index(masks, KEY_SHAPE[:2]))

    def swapped(self) -> "Hands":
        return Hands(self.theirs, self.mine)

    def after_each_pair_of_bids(self, cards: int) -> tuple["Hands", Ints]:
        """What is left, and the outcome. Two new last axes run over my card and theirs."""
        my_bid = SORTED[self.mine, :cards][..., :, None]
        their_bid = SORTED[self.theirs, :cards][..., None, :]
        mine, theirs = (hand[..., None, None] for hand in self)
        return Hands(mine - BIT[my_bid], theirs - BIT[their_bid]), np.sign(my_bid - their_bid)


class Standings(NamedTuple):
    prizes: Ints
    """Those not yet turned up."""
    lead: Ints
    pot: Ints
    """Once a prize is turned up, the whole stake."""

    @classmethod
    def from_keys(cls, keys: Ints) -> Self:
        prizes, lead, pot = np.unravel_index(keys, KEY_SHAPE[2:])
        return cls(prizes, lead - WIDEST_LEAD, pot - WIDEST_LEAD)

    def keys(self) -> Ints:
        """Equal for standings that play alike: one lead beyond all reach is as good as another."""
        decided = abs(self.lead) > AT_STAKE[self.prizes] + abs(self.pot)
        lead = np.where(decided, np.sign(self.lead) * WIDEST_LEAD, self.lead)
        fields = self.prizes, lead + WIDEST_LEAD, self.pot * ~decided + WIDEST_LEAD
        return np.asarray(np.ravel_multi_index(fields, KEY_SHAPE[2:]))

    def swapped(self) -> "Standings":
        return self._replace(lead=-self.lead)

    def with_each_prize(self, cards: int) -> "Standings":
        """Turn up the next prize. A new last axis runs over what it may be."""
        prizes, lead, pot = (field[..., None] for field in self)
        turned = SORTED[self.prizes, :cards]
        return Standings(prizes - BIT[turned], lead, pot + PRIZE[turned])

    def after(self, outcome: Ints) -> "Standings":
        return Standings(
            self.prizes, self.lead + outcome * abs(self.pot), self.pot * (outcome == 0)
        )


class Positions(NamedTuple):
    """Both halves. Every hand holds `cards` cards."""

    cards: int
    mine: Ints
    theirs: Ints
    prizes: Ints
    lead: Ints
    pot: Ints

    @property
    def hands(self) -> Hands:
        return Hands(self.mine, self.theirs)

    @property
    def standings(self) -> Standings:
        return Standings(self.prizes, self.lead, self.pot)

    def with_each_prize(self) -> Self:
        """Turn up the next prize. A new last axis runs over what it may be."""
        hands = self.mine[..., None], self.theirs[..., None]
        return type(self)(self.cards, *hands, *self.standings.with_each_prize(self.cards))

    def after_each_pair_of_bids(self) -> Self:
        """Resolve the round. Two new last axes run over my card and theirs, lowest first."""
        hands, outcome = self.hands.after_each_pair_of_bids(self.cards)
        standings = Standings(*(field[..., None, None] for field in self.standings))
        return type(self)(self.cards - 1, *hands, *standings.after(outcome))

    def distinct(self) -> tuple[Self, Ints]:
        """Those that differ in play, in a row, and where in that row each of these is."""
        stride = math.prod(KEY_SHAPE[2:])
        keys = self.hands.keys() * stride + self.standings.keys()
        unique, places = np.unique(keys, return_inverse=True)
        halves = *Hands.from_keys(unique // stride), *Standings.from_keys(unique % stride)
        return type(self)(self.cards, *halves), places


DEAL = Positions(ROUNDS, *map(np.array, (*[mask_of(CARDS)] * 2, prize_mask(PRIZES), 0, 0)))
