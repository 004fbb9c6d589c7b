"""Two-seat positions as the networks read them."""

import numpy as np

from matches.game.arrays import HOLDS, SORTED, Floats, Ints
from matches.game.rules import CARDS, PRIZES
from matches.game.solution import positions

SIZES = -np.sort(-abs(positions.PRIZE[1:]) * HOLDS, axis=1)
"""SIZES[mask] starts with the sizes of those prizes, largest first."""
BEATEN = HOLDS.cumsum(axis=1) - HOLDS / 2
"""BEATEN[mask, card - 1] counts the hand's cards below that one, and half for its twin."""


class Positions(positions.Positions):
    def features(self) -> Floats:
        """What the network reads, on a new last axis: first from my side, then from theirs."""
        sizes = SIZES[self.prizes, : self.cards]
        at_stake = sizes.sum(axis=-1) + abs(self.pot)
        storms = HOLDS[self.prizes, : PRIZES.index(1)]
        mine, theirs = (
            self._standing(self.mine, self.theirs),
            self._standing(self.theirs, self.mine),
        )
        lead = np.stack(np.broadcast_arrays(4 * self.lead / at_stake, self.lead / 6), axis=-1)
        common = sizes / 2 - 2, storms, np.stack([self.pot, abs(self.pot)], axis=-1) / 4
        width = sum(part.shape[-1] for part in (mine, theirs, lead, *common))
        features = np.empty((2, *lead.shape[:-1], width), np.float32)
        for side, parts in zip(
            features, [(mine, theirs, lead), (theirs, mine, -lead)], strict=True
        ):
            start = 0
            for part in (*parts, *common):
                side[..., start : start + part.shape[-1]] = part
                start += part.shape[-1]
        return features

    def _standing(self, hand: Ints, other: Ints) -> Floats:
        """For each card: how far it outranks its opposite number, and whether it can be tied."""
        index = other[..., None], SORTED[hand, : self.cards] - CARDS[0]
        return np.concatenate([BEATEN[index] - np.arange(0.5, self.cards), HOLDS[index]], axis=-1)
