"""The default opponent."""

from random import Random

from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake, rank


def house(state: State, rng: Random) -> int:
    hand, stake = hand_and_stake(state)
    aim = rank(stake) + rng.gauss(0.7, 1.0)
    return min(hand, key=lambda card: abs(card - aim))
