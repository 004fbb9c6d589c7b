"""How much of the allowance to stake on a forecast of the opponent's bid.

A forecast that comes true adds to the allowance, and a larger allowance earns more in the next
round. As with a gambler's purse, it grows fastest under the mix that maximises its expected
logarithm: Kelly's criterion. Newton's method finds that mix, behind a barrier that keeps every
reply from taking more than there is.
"""

import numpy as np

from matches.game.arrays import Floats
from matches.game.solution.matrix import solve

CUSHION = 0.02
"""Added before the logarithm. Losing everything is not ruin, since errors still pay."""
BARRIERS = np.repeat([0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001], 3)
"""The barrier's weight in each of Newton's steps."""
SMALLEST_ALLOWANCE = 1e-4
"""Any less leaves no room between the barriers."""


def growth_mix(
    game: Floats, forecast: Floats, bonus: Floats, allowance: float
) -> tuple[Floats, Floats]:
    """Chances for the rows, and their gain by column. `bonus` is each row's worth besides."""
    (worth,), (chances,) = solve(game[None])
    if allowance < SMALLEST_ALLOWANCE:
        return chances, chances @ game - worth

    purses = game - worth + allowance
    # Start strictly inside: some chance of every row, and something left after every column.
    spread = 0.4 * allowance / max(allowance, (worth - game.mean(axis=0)).max())
    chances = (1 - spread) * chances + spread / len(game)
    for barrier in BARRIERS:
        chances = _step(chances, purses, forecast, bonus / (allowance + CUSHION), barrier)
    return chances, chances @ game - worth


def _step(
    chances: Floats, purses: Floats, forecast: Floats, bonus: Floats, barrier: float
) -> Floats:
    left = chances @ purses
    cushioned = left + CUSHION
    growth, wall, floor = forecast / cushioned, barrier / left, barrier / chances
    sides = np.ones((len(chances), 2))
    sides[:, 0] = purses @ (growth + wall) + floor + bonus  # the slope
    bend = (purses * (growth / cushioned + wall / left)) @ purses.T
    bend.flat[:: len(bend) + 1] += floor / chances
    free, level = np.linalg.solve(bend, sides).T
    step = free - level * (sum(free.tolist()) / sum(level.tolist()))  # so the chances add up to 1
    overshoot = -min(*(step / chances).tolist(), *(step @ purses / left).tolist())
    moved: Floats = chances + step / max(1, overshoot / 0.9)
    return moved
