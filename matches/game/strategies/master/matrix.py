"""Exact solutions of small zero-sum games, many at a time, by the simplex method.

A game is a square of payoffs from −1 to 1 for the player who picks the row.
"""

import numpy as np

from matches.game.arrays import Floats

TOLERANCE = 1e-9


def game_values(games: Floats) -> Floats:
    """What best play on both sides is worth in each game."""
    size = games.shape[-1]
    if size == 1:
        return games[..., 0, 0]
    if size == 2:
        return _two_by_two(games)
    values, _ = solve(games.reshape(-1, size, size))
    return values.reshape(games.shape[:-2])


def solve(games: Floats) -> tuple[Floats, Floats]:
    """For a stack of games, each one's value and the chances of its rows that secure it."""
    count, size, _ = games.shape
    tableau = np.zeros((count, size + 1, 2 * size + 1))
    tableau[:, :size, :size] = games + 2  # the linear programme needs positive payoffs
    tableau[:, :size, size:-1] = np.eye(size)
    tableau[:, :size, -1] = 1 + 1e-7 * np.sin(np.arange(size))  # uneven, so pivots never cycle
    tableau[:, size, :size] = -1

    duals, unsolved = np.empty((count, size)), np.arange(count)
    while True:
        solved = tableau[:, size, :-1].min(axis=1) > -TOLERANCE
        if solved.any():
            duals[unsolved[solved]] = tableau[solved, size, size:-1].clip(min=0)
            tableau, unsolved = tableau[~solved], unsolved[~solved]
        if not len(unsolved):
            total = duals.sum(axis=1)
            return 1 / total - 2, duals / total[:, None]
        _pivot(tableau)


def _pivot(tableau: Floats) -> None:
    each = np.arange(len(tableau))
    column = tableau[each, :, tableau[:, -1, :-1].argmin(axis=1)]
    room = np.full(column.shape, np.inf)
    np.divide(tableau[:, :, -1], column, out=room, where=column > TOLERANCE)
    leaving = room.argmin(axis=1)
    row = tableau[each, leaving] / column[each, leaving, None]
    tableau -= column[:, :, None] * row[:, None]
    tableau[each, leaving] = row


def _two_by_two(games: Floats) -> Floats:
    a, b, c, d = (games[..., row, column] for row in (0, 1) for column in (0, 1))
    floor = np.maximum(np.minimum(a, b), np.minimum(c, d))
    ceiling = np.minimum(np.maximum(a, c), np.maximum(b, d))
    values: Floats = np.divide(
        a * d - b * c, a + d - b - c, out=floor, where=ceiling > floor + TOLERANCE
    )
    return values
