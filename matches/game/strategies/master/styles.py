"""What kind of player is in that seat? A Bayesian guess among a few hundred simple styles.

A style judges what a stake is worth on one of seven scales, adds its own shift and some noise,
and plays the nearest card in hand. Now and then it lapses and plays any card.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from matches.game.arrays import BIT, HOLDS, SORTED, Floats, Ints, mask_of
from matches.game.rules import CARDS, PRIZES
from matches.game.state import RoundState
from matches.game.strategies.fixed import rank
from matches.game.strategies.house import NOISE as HOUSE_NOISE
from matches.game.strategies.house import worth

SCALES = range(7)
BY_RANK, BY_SIZE, AT_FACE_VALUE, BY_RANK_AMONG_REST, BY_SIZE_AMONG_REST = SCALES[:5]
BY_SHARE_OF_HAND, OVER_RIVALS_CARD = SCALES[5:]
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
    Style(0.25, lapse=1),  # random
    Style(0.07),  # rank-match
    Style(0.07, shift=1, insists=True),  # counter
    Style(0.10, BY_SIZE, noise=HOUSE_NOISE),  # house
    Style(0.005, shift=-len(CARDS)),  # always its lowest card
    Style(0.005, shift=len(CARDS)),  # always its highest
    *(Style(0.5 / len(VARIATIONS), *variation) for variation in VARIATIONS),
)
RANDOM = 0
"""Its place in STYLES."""
PRIOR, SCALE, SHIFT, NOISE, LAPSE, INSISTS = map(np.array, zip(*STYLES, strict=True))
CHANGE_OF_STYLE = 0.02
"""The chance, each round, that a player takes up a new style."""

# An aim matters only to the half card: AIMS holds the middle of each such step.
AIMS = np.arange(CARDS[0] + 0.25, CARDS[-1], 0.5)
NEAREST = np.where(HOLDS[:, None], abs(AIMS[:, None] - CARDS), np.inf).argmin(axis=2) + 1
"""NEAREST[mask, step] is the card in hand nearest to AIMS[step]."""
TIE_BREAK = 0.1
"""Taken off every aim: of two cards equally near, players spend the lower."""
TOTAL = HOLDS @ CARDS
OVER = np.take_along_axis(SORTED, HOLDS.cumsum(axis=1) % HOLDS.sum(axis=1).clip(1)[:, None], 1)
"""OVER[mask, card - 1] is the hand's next card above that one, or else its lowest."""


def worths(stake: Ints, hand: Ints, later: Ints, rivals: Sequence[Ints] = ()) -> Floats:
    """The card that a stake is worth on each scale.

    `later` holds the prizes still to come. With no `rivals`, they are taken to hold the same cards.
    """
    lower = (later < stake[..., None]).sum(axis=-1)
    smaller = (abs(later) < abs(stake[..., None])).sum(axis=-1)
    points_left = (abs(stake) + abs(later).sum(axis=-1)).clip(1)
    rivals_card = reduce(np.maximum, [SORTED[rival, smaller] for rival in rivals or [hand]])
    scales = (
        *FIXED_SCALES[:, stake - STAKES[0]],
        SORTED[hand, lower],
        SORTED[hand, smaller],
        TOTAL[hand] * abs(stake) / points_left,
        OVER[hand, rivals_card - 1],
    )
    stacked: Floats = np.stack(np.broadcast_arrays(*scales))
    return stacked


def bid_chances(
    stake: int, hand: Sequence[int], later: Sequence[int], rivals: Sequence[Sequence[int]] = ()
) -> Floats:
    """For each style, the chance of each card in `hand`."""
    mask, *others = (np.array(mask_of(cards)) for cards in (hand, *rivals))
    aim = worths(np.array(stake), mask, np.array(later, dtype=int), others)[SCALE] + SHIFT
    borders = np.array([-np.inf, *np.convolve(hand, [0.5, 0.5])[1:-1], np.inf])
    # The logistic curve stands in for the normal one, which NumPy lacks.
    below = np.tanh(0.85 * (borders - aim[:, None] + TIE_BREAK) / NOISE[:, None]) / 2
    lapse = _lapse_chance(np.arange(len(STYLES)), aim, mask)[:, None]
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
    hands = [list(CARDS) for _ in rounds[0]["bids"]] if rounds else []
    later = list(PRIZES)
    for resolved in rounds:
        later.remove(resolved["prize"])
        if seat not in resolved["auto"]:
            hand, rivals = hands[seat], hands[:seat] + hands[seat + 1 :]
            chances = bid_chances(resolved["stake"], hand, later, rivals)
            belief = revised(belief, chances[:, hand.index(resolved["bids"][seat])])
        for hand, bid in zip(hands, resolved["bids"], strict=True):
            hand.remove(bid)
    return belief


def revised(belief: Floats, likelihood: Floats) -> Floats:
    """The belief after a bid that each style would have made with that `likelihood`."""
    after = belief * likelihood / (belief @ likelihood)
    allowing_change: Floats = after + CHANGE_OF_STYLE * (PRIOR - after)
    return allowing_change


def _lapse_chance(style: Ints, aim: Floats, hand: Ints) -> Floats:
    wanted = np.clip(aim, CARDS[0], CARDS[-1]).astype(int)
    return np.where(INSISTS[style] & (hand & BIT[wanted] == 0), 1, LAPSE[style])
