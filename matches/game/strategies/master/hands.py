"""Hands as bit masks, so that NumPy can look up thousands of them at once."""

from collections.abc import Iterable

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
