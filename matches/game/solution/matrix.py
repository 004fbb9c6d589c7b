"""Exact solutions of small zero-sum games, many at a time, by the simplex method.

A game is a square of payoffs from −1 to 1 for the player who picks the row.
"""

import numpy as np

from matches.game.arrays import Floats, Ints

TOLERANCE = 1e-11
SMALLEST_PIVOT = 1e-9
MOST_PIVOTS = 100
WIDEST_GAP = 1e-7
MOST_BLUR = 5e-7
"""The bound in `docs/solution.md` rests on these two: no gap that is let through reaches 2e-6."""
BATCH = 4096
"""So many games' tableaux stay in the processor's cache."""


def game_values(games: Floats) -> Floats:
    """What best play on both sides is worth in each game."""
    size = games.shape[-1]
    if size == 1:
        return games[..., 0, 0]
    values, _ = proven_values(games.reshape(-1, size, size).transpose(1, 2, 0))
    return values.reshape(games.shape[:-2])


def solve(games: Floats) -> tuple[Floats, Floats]:
    """For a stack of games, each one's value and the chances of its rows that secure it."""
    rows, secured, _ = _equilibria(games.transpose(1, 2, 0))
    return secured, rows.T


def proven_values(games: Floats) -> tuple[Floats, float]:
    """The values of games that run along the last axis, and the most that any can be out by."""
    values, ceilings = games.min(axis=1).max(axis=0), games.max(axis=0).min(axis=0)
    mixed, error = np.flatnonzero(values < ceilings), 0.0
    if len(games) == 2:
        (a, b), (c, d) = games.take(mixed, axis=2).astype(float)
        values[mixed] = (a * d - b * c) / (a + d - b - c)
        return values, error
    for start in range(0, len(mixed), BATCH):
        batch = mixed[start : start + BATCH]
        _, secured, conceded = _equilibria(games.take(batch, axis=2).astype(float))
        values[batch] = (secured + conceded) / 2
        error = max(error, float((conceded - secured).max()) / 2)
    return values, error


def _equilibria(games: Floats, blur: float = 0) -> tuple[Floats, Floats, Floats]:
    """The best chances of the rows, what they secure, and what the best columns concede.

    The value lies between those two. Where rounding has left them apart, which takes a nearly
    singular game, it is solved again with its payoffs slightly blurred.
    """
    noise = np.random.default_rng(0).uniform(-blur, blur, games.shape) if blur else 0
    rows, columns = _simplex(games + (2 + noise))  # the linear programme needs positive payoffs
    secured = np.einsum("ig,ijg->jg", rows, games).min(axis=0)
    conceded = np.einsum("jg,ijg->ig", columns, games).max(axis=0)
    again = np.flatnonzero(~(conceded - secured < WIDEST_GAP + 2 * blur))
    if len(again):
        if blur > MOST_BLUR:
            raise ArithmeticError(f"This game cannot be solved: {games[..., again[0]].tolist()}")
        retried = _equilibria(games[..., again], max(2 * blur, WIDEST_GAP))
        rows[:, again], secured[again], conceded[again] = retried
    return rows, secured, conceded


def _simplex(games: Floats) -> tuple[Floats, Floats]:
    """The best chances of the rows and of the columns, for games along the last axis."""
    size, _, count = games.shape
    tableau = np.zeros((size + 1, size + 1, count))
    tableau[:-1, :-1] = games
    tableau[:-1, -1] = 1 + 1e-10 * np.sin(np.arange(size))[:, None]  # uneven, to break ties
    tableau[-1, :-1] = -1
    # The variable at each row of the tableau, then at each column. Those below `size` are slacks.
    labels = np.repeat(np.arange(2 * size, dtype=np.int8)[:, None], count, axis=1)

    edges, final_labels = np.empty((2 * size, count)), np.empty_like(labels)
    unsolved = np.arange(count)
    pivots = 0
    while len(unsolved):
        _pivot(tableau, labels)
        pivots += 1
        going_on = tableau[-1, :-1].min(axis=0) < (-TOLERANCE if pivots < MOST_PIVOTS else -np.inf)
        if np.count_nonzero(going_on) < len(unsolved):
            (done,), (left,) = (~going_on).nonzero(), going_on.nonzero()
            edge = np.concatenate([tableau[:-1, -1], tableau[-1, :-1]])
            edges[:, unsolved[done]] = edge.take(done, axis=1)
            final_labels[:, unsolved[done]] = labels.take(done, axis=1)
            tableau, labels = tableau.take(left, axis=2), labels.take(left, axis=1)
            unsolved = unsolved[left]

    # A variable that has crossed to the tableau's other edge is in use.
    crossed = (final_labels < size) != (np.arange(2 * size) < size)[:, None]
    weights = np.empty_like(edges)
    weights[final_labels, np.arange(count)] = edges.clip(min=0) * crossed
    rows, columns = weights[:size], weights[size:]
    return rows / rows.sum(axis=0), columns / columns.sum(axis=0)


def _pivot(tableau: Floats, labels: Ints) -> None:
    side, _, count = tableau.shape
    cells, each, steps = tableau.reshape(-1), np.arange(count), np.arange(side)[:, None] * count
    entering = _first_least(tableau[-1, :-1]) * count + each
    column_cells = entering + steps * side
    column = cells.take(column_cells)
    room = tableau[:-1, -1] / np.maximum(column[:-1], SMALLEST_PIVOT)
    room += (column[:-1] <= SMALLEST_PIVOT) * 1e30
    leaving_row = _first_least(room)
    leaving = leaving_row * count + each
    row_cells = leaving_row * (side * count) + each + steps
    inverse = 1 / column.take(leaving)
    row = cells.take(row_cells) * inverse
    row.put(entering, inverse)
    cells[column_cells] = 0
    tableau -= column[:, None] * row
    cells[row_cells] = row
    entering += (side - 1) * count
    names = labels.reshape(-1)
    names[entering], names[leaving] = names[leaving], names[entering]


def _first_least(rows: Floats) -> Ints:
    """`rows.argmin(axis=0)`, which NumPy does a column at a time, and so more slowly."""
    from_last = np.arange(len(rows), 0, -1, dtype=np.uint8)[:, None]
    is_least = ~(rows > rows.min(axis=0))  # true even if a singular game has left no numbers
    first: Ints = len(rows) - (is_least * from_last).max(axis=0).astype(int)
    return first
