"""What kind of player is in that seat? A Bayesian guess among a few hundred simple styles.

A style judges what a stake is worth on one of five scales, adds its own shift and some noise,
and plays the nearest card in hand. Now and then it lapses and plays any card.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from matches.game.rules import CARDS, PRIZES
from matches.game.state import RoundState
from matches.game.strategies.fixed import rank
from matches.game.strategies.house import NOISE as HOUSE_NOISE
from matches.game.strategies.house import worth
from matches.game.strategies.master.hands import BIT, HOLDS, SORTED, Floats, Ints, mask_of

BY_RANK, BY_SIZE, AT_FACE_VALUE, BY_RANK_AMONG_REST, BY_SIZE_AMONG_REST = SCALES = range(5)
STAKES = range(sum(min(prize, 0) for prize in PRIZES), sum(max(prize, 0) for prize in PRIZES) + 1)
FIXED_SCALES = np.array([(rank(stake), worth(stake), min(abs(stake) + 1, 9)) for stake in STAKES]).T
"""The first three scales, which depend on the stake alone."""


class Style(NamedTuple):
    prior: float
    scale: int = BY_RANK
    shift: float = 0
    noise: float = 0.01
    lapse: float = 0.01
    insists: bool = False
    """It lapses whenever the very card it wants is spent."""


VARIATIONS = tuple(product(SCALES, (-2, -1, 0, 1, 2, 3), (0.01, 0.6, 1.2, 2.2), (0.02, 0.25)))
STYLES = (
    Style(0.15, lapse=1),  # random
    Style(0.10),  # rank-match
    Style(0.10, shift=1, insists=True),  # counter
    Style(0.15, BY_SIZE, noise=HOUSE_NOISE),  # house
    *(Style(0.5 / len(VARIATIONS), *variation) for variation in VARIATIONS),
)
RANDOM = 0
"""Its place in STYLES."""
PRIOR, SCALE, SHIFT, NOISE, LAPSE, INSISTS = map(np.array, zip(*STYLES, strict=True))

# An aim matters only to the half card: AIMS holds the middle of each such step.
AIMS = np.arange(CARDS[0] + 0.25, CARDS[-1], 0.5)
NEAREST = np.where(HOLDS[:, None], abs(AIMS[:, None] - CARDS), np.inf).argmin(axis=2) + 1
"""NEAREST[mask, step] is the card in hand nearest to AIMS[step]."""
TIE_BREAK = 0.1
"""Taken off every aim: of two cards equally near, players spend the lower."""


def worths(stake: Ints, hand: Ints, later: Ints) -> Floats:
    """The card that a stake is worth on each scale. `later` holds the prizes still to come."""
    lower = (later < stake[..., None]).sum(axis=-1)
    smaller = (abs(later) < abs(stake[..., None])).sum(axis=-1)
    scales = *FIXED_SCALES[:, stake - STAKES[0]], SORTED[hand, lower], SORTED[hand, smaller]
    stacked: Floats = np.stack(np.broadcast_arrays(*scales))
    return stacked


def bid_chances(stake: int, hand: Sequence[int], later: Sequence[int]) -> Floats:
    """For each style, the chance of each card in `hand`."""
    mask = mask_of(hand)
    aim = worths(np.array(stake), np.array(mask), np.array(later, dtype=int))[SCALE] + SHIFT
    borders = np.array([-np.inf, *np.convolve(hand, [0.5, 0.5])[1:-1], np.inf])
    # The logistic curve stands in for the normal one, which NumPy lacks.
    below = np.tanh(0.85 * (borders - aim[:, None] + TIE_BREAK) / NOISE[:, None]) / 2
    lapse = _lapse_chance(np.arange(len(STYLES)), aim, np.array(mask))[:, None]
    chances: Floats = (1 - lapse) * np.diff(below) + lapse / len(hand)
    return chances


def draw_bids(style: Ints, by_scale: Floats, hand: Ints, cards: int, luck: Floats) -> Ints:
    """Sample what `bid_chances` describes. `luck` stacks three arrays of uniform numbers."""
    aim = np.choose(SCALE[style], by_scale) + SHIFT[style]
    noise = np.arctanh(1.9998 * luck[0] - 0.9999) / 0.85 * NOISE[style] - TIE_BREAK
    step = np.clip(2 * (aim + noise - CARDS[0]), 0, len(AIMS) - 1).astype(int)
    any_card = SORTED[hand, (luck[1] * cards).astype(int)]
    bids: Ints = np.where(luck[2] < _lapse_chance(style, aim, hand), any_card, NEAREST[hand, step])
    return bids


def draw_styles(
    rounds: Sequence[RoundState], seat: int, count: int, rng: np.random.Generator
) -> Ints:
    return rng.choice(len(STYLES), count, p=belief_about(rounds, seat))


def belief_about(rounds: Sequence[RoundState], seat: int) -> Floats:
    """The chance of each style, given the bids that the seat chose for itself."""
    belief: Floats = PRIOR
    hand, later = list(CARDS), list(PRIZES)
    for resolved in rounds:
        bid = resolved["bids"][seat]
        later.remove(resolved["prize"])
        if seat not in resolved["auto"]:
            belief = belief * bid_chances(resolved["stake"], hand, later)[:, hand.index(bid)]
            belief /= belief.sum()
        hand.remove(bid)
    return belief


def _lapse_chance(style: Ints, aim: Floats, hand: Ints) -> Floats:
    wanted = np.clip(aim, CARDS[0], CARDS[-1]).astype(int)
    return np.where(INSISTS[style] & (hand & BIT[wanted] == 0), 1, LAPSE[style])
