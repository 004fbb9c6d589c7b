"""The default opponent. It bids by the size of the stake, give or take a card.

Dodging a −3 matters as much to it as winning a +3. It never looks at the scores or at anyone
else's hand, which is where a thoughtful player gains on it.
"""

from random import Random

from matches.game.rules import CARDS
from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake, nearest

NOISE = 0.9
"""The standard deviation of its aim, in cards."""
CROWD_NOISE = 2.5
"""The same with more seats, where two like minds would cancel and leave all to a third."""


def worth(stake: int) -> float:
    return min(0.5 + 1.6 * abs(stake), CARDS[-1])


def house(state: State, rng: Random) -> int:
    hand, stake = hand_and_stake(state)
    if len(state["seats"]) == 2:
        return nearest(hand, rng.gauss(worth(stake), NOISE))
    return nearest(hand, rng.gauss(min(worth(stake), hand[-1]), CROWD_NOISE))
