"""The equilibrium: nobody can beat it in the long run, and it preys on nobody's habits."""

from random import Random

from matches.game.state import State
from matches.game.strategies.master import master


def perfect(state: State, rng: Random) -> int:
    """Only two seats are solved. At a larger table it plays as the master."""
    if len(state["seats"]) != 2:
        return master(state, rng)
    # Imported here so that a process which plays only the cheap strategies never loads NumPy.
    from matches.game.solution.answers import solve

    mix = solve(state).mix
    return rng.choices(list(mix), list(mix.values()))[0]


def has_long_solve(state: State) -> bool:
    """Round 4 is the first beyond the shipped table, and has the most left to work out."""
    return len(state["seats"]) == 2 and state["round"] == 4
