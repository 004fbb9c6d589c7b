"""The rules for thousands of games at once. A hand is a bit mask, and seats are the first axis."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from matches.game.rules import CARDS

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]

BIT = np.array([0, *(1 << (card - 1) for card in CARDS)])
"""BIT[card] is that card's place in a mask."""
HOLDS = (np.arange(1 << len(CARDS))[:, None] & BIT[1:]) > 0
"""HOLDS[mask, card - 1]"""
SORTED = np.argsort(~HOLDS, axis=1, kind="stable") + 1
"""SORTED[mask] starts with the hand's cards, lowest first."""


def mask_of(hand: Iterable[int]) -> int:
    return sum(1 << (card - 1) for card in hand)


def takers(stake: Ints, bids: Ints) -> Ints:
    """`find_taker` for many rounds at once: 1 for the seat that takes the stake, else 0."""
    unique = (bids[:, None] == bids).sum(axis=1) == 1
    strength = np.where(stake >= 0, bids, len(BIT) - bids) * unique
    takes: Ints = (unique & (strength == strength.max(axis=0))).astype(int)
    return takes


class Games(NamedTuple):
    """Many games between rounds. `hands` and `scores` run (seat, game), and `pot` runs (game)."""

    hands: Ints
    scores: Ints
    pot: Ints

    def play_round(self, prize: Ints, bids: Ints) -> "Games":
        """As `Game.play_round`, but it trusts that every bid is in its hand."""
        stake = self.pot + prize
        takes = takers(stake, bids)
        pot = np.where(takes.any(axis=0), 0, stake)
        return Games(self.hands - BIT[bids], self.scores + takes * stake, pot)
