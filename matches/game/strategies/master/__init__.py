"""The strongest strategy: it reads each opponent's style from the bids so far."""

from random import Random

from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake


def master(state: State, rng: Random) -> int:
    # Imported here so that a process which plays only the cheap strategies never loads NumPy.
    from matches.game.strategies.master import crowd, duel

    hand, _ = hand_and_stake(state)
    if len(hand) == 1:
        return hand[0]
    assert state["you"] is not None
    choose = duel.choose if len(state["seats"]) == 2 else crowd.choose
    return choose(state, state["you"]["seat"], rng)
