"""The exact solution of a two-seat match. It needs no server."""

from typing import TYPE_CHECKING

from matches.game.state import State

if TYPE_CHECKING:
    from matches.game.solution.answers import Solution


def solve(state: State) -> "Solution":
    """The `value`, `mix` and `cards` of a seat's view of a running two-seat match.

    Any other state raises `ValueError`. Round 4 takes most of a second, and the others far less.
    """
    # Imported here so that a program which never solves never loads NumPy.
    from matches.game.solution import answers

    return answers.solve(state)
