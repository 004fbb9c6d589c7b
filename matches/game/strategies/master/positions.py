"""Two-seat positions, in batches.

With two seats a Storm is a Lantern in disguise: either way, the higher bid moves the lead its
own way by the size of the stake. The sign matters only when the stake rides on in the pot.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from matches.game.arrays import BIT, HOLDS, SORTED, Floats, Ints, mask_of
from matches.game.rules import CARDS, PRIZES

PRIZE = np.array([0, *PRIZES])
"""Prizes are numbered from 1 like cards, so that a set of them is a mask too."""
SIZES = -np.sort(-abs(PRIZE[1:]) * HOLDS, axis=1)
"""SIZES[mask] starts with the sizes of those prizes, largest first."""
BEATEN = HOLDS.cumsum(axis=1) - HOLDS / 2
"""BEATEN[mask, card - 1] counts the hand's cards below that one, and half for its twin."""
WIDEST_LEAD = sum(map(abs, PRIZES))
KEY_SHAPE = (*[len(HOLDS)] * 3, *[2 * WIDEST_LEAD + 1] * 2)
"""How many values each field of a position can take."""


def prize_mask(prizes: Iterable[int]) -> int:
    return mask_of(PRIZES.index(prize) + 1 for prize in prizes)


class Positions(NamedTuple):
    """The arrays broadcast together. Every hand holds `cards` cards."""

    cards: int
    mine: Ints
    theirs: Ints
    prizes: Ints
    """Those not yet turned up."""
    lead: Ints
    pot: Ints
    """Once a prize is turned up, the whole stake."""

    def with_each_prize(self) -> "Positions":
        """Turn up the next prize. A new last axis runs over what it may be."""
        mine, theirs, prizes, lead, pot = (field[..., None] for field in self[1:])
        turned = SORTED[self.prizes, : self.cards]
        return Positions(self.cards, mine, theirs, prizes - BIT[turned], lead, pot + PRIZE[turned])

    def after_each_pair_of_bids(self) -> "Positions":
        """Resolve the round. Two new last axes run over my card and theirs, lowest first."""
        mine, theirs, prizes, lead, stake = (field[..., None, None] for field in self[1:])
        my_bid = SORTED[self.mine, : self.cards][..., :, None]
        their_bid = SORTED[self.theirs, : self.cards][..., None, :]
        outcome = np.sign(my_bid - their_bid)
        return Positions(
            self.cards - 1,
            mine - BIT[my_bid],
            theirs - BIT[their_bid],
            prizes,
            lead + outcome * abs(stake),
            stake * (outcome == 0),
        )

    def distinct(self) -> tuple["Positions", Ints]:
        """Those that differ in play, in a row, and where in that row each of these is.

        Only the order of the cards matters, so they are renumbered from 1 without gaps.
        """
        mine, theirs = HOLDS[self.mine], HOLDS[self.theirs]
        renumbered = BIT[(mine | theirs).cumsum(axis=-1)]
        hands = (renumbered * mine).sum(axis=-1), (renumbered * theirs).sum(axis=-1)
        fields = *hands, self.prizes, self.lead + WIDEST_LEAD, self.pot + WIDEST_LEAD
        keys = np.ravel_multi_index(fields, KEY_SHAPE)
        unique, places = np.unique(keys, return_inverse=True)
        mine, theirs, prizes, lead, pot = np.unravel_index(unique, KEY_SHAPE)
        lead, pot = lead - WIDEST_LEAD, pot - WIDEST_LEAD
        return Positions(self.cards, mine, theirs, prizes, lead, pot), places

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
