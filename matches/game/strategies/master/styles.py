"""What kind of player is in that seat? A Bayesian guess among a few hundred simple styles.

A style judges what a stake is worth on one of four scales, adds its own shift and some noise,
and plays the nearest card in hand. Now and then it lapses and plays any card.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from matches.game.rules import CARDS, PRIZES
from matches.game.state import State
from matches.game.strategies.master.hands import BIT, HOLDS, SORTED, Floats, Ints, mask_of

BY_RANK, BY_SIZE, BY_RANK_AMONG_REST, BY_SIZE_AMONG_REST = SCALES = range(4)


class Style(NamedTuple):
    prior: float
    scale: int = BY_RANK
    shift: float = 0
    noise: float = 0.01
    lapse: float = 0.01
    insists: bool = False
    """It lapses whenever the very card it wants is spent."""


STYLES = (
    Style(0.12, lapse=1),
    Style(0.10),
    Style(0.10, shift=1, insists=True),
    Style(0.18, shift=0.7, noise=1),
    *(
        Style(0.5 / 192, scale, shift, noise, lapse)
        for scale, shift, noise, lapse in product(
            SCALES, (-2, -1, 0, 1, 2, 3), (0.01, 0.6, 1.2, 2.2), (0.02, 0.25)
        )
    ),
)
PRIOR, SCALE, SHIFT, NOISE, LAPSE, INSISTS = map(np.array, zip(*STYLES, strict=True))

# An aim matters only to the half card: AIMS holds the middle of each such step.
AIMS = np.arange(CARDS[0] + 0.25, CARDS[-1], 0.5)
NEAREST = np.where(HOLDS[:, None], abs(AIMS[:, None] - CARDS), np.inf).argmin(axis=2) + 1
"""NEAREST[mask, step] is the card in hand nearest to AIMS[step]."""
TIE_BREAK = 0.1
"""Taken off every aim: of two cards equally near, players spend the lower."""


def worths(stake: Ints, hand: Ints, later: Ints) -> Ints:
    """The card that a stake is worth on each scale. `later` holds the prizes still to come."""
    by_rank = np.clip(stake + 3 + (stake <= 0), CARDS[0], CARDS[-1])
    by_size = np.clip(np.rint(1.35 * abs(stake)).astype(int), CARDS[0], CARDS[-1])
    lower = (later < stake[..., None]).sum(axis=-1)
    smaller = (abs(later) < abs(stake[..., None])).sum(axis=-1)
    scales = by_rank, by_size, SORTED[hand, lower], SORTED[hand, smaller]
    stacked: Ints = np.stack(np.broadcast_arrays(*scales))
    return stacked


def bid_chances(stake: int, hand: list[int], later: list[int]) -> Floats:
    """For each style, the chance of each card in `hand`."""
    mask = mask_of(hand)
    aim = worths(np.array(stake), np.array(mask), np.array(later, dtype=int))[SCALE] + SHIFT
    borders = np.array([-np.inf, *np.convolve(hand, [0.5, 0.5])[1:-1], np.inf])
    # The logistic curve stands in for the normal one, which NumPy lacks.
    below = np.tanh(0.85 * (borders - aim[:, None] + TIE_BREAK) / NOISE[:, None]) / 2
    lapse = _lapse_chance(np.arange(len(STYLES)), aim, np.array(mask))[:, None]
    chances: Floats = (1 - lapse) * np.diff(below) + lapse / len(hand)
    return chances


def draw_bids(style: Ints, worth: Ints, hand: Ints, cards: int, luck: Floats) -> Ints:
    """Sample what `bid_chances` describes. `luck` stacks three arrays of uniform numbers."""
    aim = worth + SHIFT[style]
    noise = np.arctanh(1.9998 * luck[0] - 0.9999) / 0.85 * NOISE[style] - TIE_BREAK
    step = np.clip(2 * (aim + noise - CARDS[0]), 0, len(AIMS) - 1).astype(int)
    any_card = SORTED[hand, (luck[1] * cards).astype(int)]
    bids: Ints = np.where(luck[2] < _lapse_chance(style, aim, hand), any_card, NEAREST[hand, step])
    return bids


def belief_about(state: State, seat: int) -> Floats:
    """The chance of each style, given the bids that the seat chose for itself."""
    belief: Floats = PRIOR / PRIOR.sum()
    hand, later = list(CARDS), list(PRIZES)
    for resolved in state["rounds"]:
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
