"""What can follow some positions, round by round.

Hands and standings are followed apart, which is far cheaper than following whole positions. Most
of the pairs that no match can reach are then told by their ties: a standing that takes more ties
than a pair of hands allows cannot go with it.
"""

from typing import NamedTuple

import numpy as np

from matches.game.arrays import Floats, Ints
from matches.game.solution.positions import OUTCOMES, WIDEST_LEAD, Hands, Positions, Standings


class Axis(NamedTuple):
    """One half of a layer's positions."""

    keys: Ints
    """Sorted."""
    ties: Ints
    """For hands, the most ties on any way there. For standings, the fewest."""


class Transition(NamedTuple):
    """How a layer leads to the one below."""

    cards: int
    hands: Axis
    standings: Axis
    rounds: Axis
    """The standings with a prize turned up."""
    turned: Ints
    """By standing and prize: the round."""
    outcomes: Ints
    """By hands, my card and theirs."""
    next_hands: Ints
    """By hands, my card and theirs."""
    next_standings: Ints
    """By outcome and round."""
    gains: Floats | None
    """Played for points, by outcome and round: the change of lead, as a share of the widest."""


def find(sorted_keys: Ints, keys: Ints) -> Ints:
    """Where each key is, or −1."""
    places = np.minimum(sorted_keys.searchsorted(keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == keys, places, -1)


def transitions_from(
    positions: Positions, *, for_points: bool = False
) -> tuple[list[Transition], Axis, Axis]:
    """A transition for each round left, and then the hands and the standings at the end."""
    keys = positions.hands.keys(), positions.standings.keys()
    hand_keys, standing_keys, ties = np.broadcast_arrays(*keys, np.sign(abs(positions.pot)))
    hands, _ = _axis(hand_keys, ties, np.maximum)
    standings, _ = _axis(standing_keys, ties, np.minimum)
    transitions = []
    for cards in range(positions.cards, 0, -1):
        transition, hands, standings = _transition(cards, hands, standings, for_points)
        transitions.append(transition)
    return transitions, hands, standings


def _transition(
    cards: int, hands: Axis, standings: Axis, for_points: bool
) -> tuple[Transition, Axis, Axis]:
    left, outcomes = Hands.from_keys(hands.keys).after_each_pair_of_bids(cards)
    ties = hands.ties[:, None, None] + (outcomes == 0)
    hands_below, next_hands = _axis(left.keys(), ties, np.maximum)

    opened = Standings.from_keys(standings.keys).with_each_prize(cards)
    rounds, turned = _axis(opened.keys(), standings.ties[:, None], np.minimum)
    closed = Standings.from_keys(rounds.keys).after(OUTCOMES[:, None])
    gains = None
    if for_points:
        # A lead then changes nobody's play, so it is paid out at once and not followed.
        gains, closed = closed.lead / WIDEST_LEAD, closed._replace(lead=0 * closed.lead)
    ties = rounds.ties + (OUTCOMES[:, None] == 0)
    standings_below, next_standings = _axis(closed.keys(), ties, np.minimum)

    transition = Transition(
        cards, hands, standings, rounds, turned, outcomes, next_hands, next_standings, gains
    )
    return transition, hands_below, standings_below


def _axis(keys: Ints, ties: Ints, keep: np.ufunc) -> tuple[Axis, Ints]:
    """The distinct keys, and where each of these is among them."""
    unique, first, places = np.unique(keys, return_index=True, return_inverse=True)
    each = np.broadcast_to(ties, keys.shape).ravel()
    kept = each[first]
    keep.at(kept, places.ravel(), each)
    return Axis(unique, kept), places
