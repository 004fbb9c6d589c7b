"""Backward induction: the worth of everything that can follow some positions between rounds.

The shipped table and the live solve both come from here. Positions with the same number of cards
form a layer: a grid of every pair of hands by every standing.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from matches.game.arrays import Floats, Ints
from matches.game.solution.matrix import proven_values
from matches.game.solution.positions import Hands, Positions, Standings
from matches.game.solution.sequels import Axis, Step, find, steps_from

GAMES_AT_ONCE = 60_000
ROUNDING = 1e-6
"""More than single precision can cost a layer."""


class Layer(NamedTuple):
    cards: int
    hands: Axis
    standings: Axis
    values: Floats
    """By hands and standing. Not a number where no match leads."""
    error: float
    """The most that any of them can be out by."""

    def look_up(self, positions: Positions) -> Floats:
        hands = find(self.hands.keys, positions.hands.keys())
        standings = find(self.standings.keys, positions.standings.keys())
        found = self.values[hands, standings].astype(float)
        return np.where((hands < 0) | (standings < 0), np.nan, found)


def exact_values(positions: Positions) -> Floats:
    (top,) = deque(layers_below(positions), maxlen=1)
    return top.look_up(positions)


def layers_below(
    positions: Positions, on_progress: Callable[[int, int], object] = lambda done, total: None
) -> Iterator[Layer]:
    """Each layer, from the end of the match up to these positions. Progress counts games."""
    steps, hands, standings = steps_from(positions)
    results = np.sign(Standings.from_keys(standings.keys).lead).astype(np.float32)
    layer = Layer(0, hands, standings, results[None], 0)
    yield layer
    done, total = 0, sum(_games_in(step) for step in steps)
    for step in reversed(steps):
        values = np.full((len(step.hands.keys), len(step.standings.keys)), np.nan, np.float32)
        error = 0.0
        for games, worst in _fill(values, step, layer.values):
            done, error = done + games, max(error, worst)
            on_progress(done, total)
        error += layer.error + ROUNDING
        layer = Layer(step.cards, step.hands, step.standings, values, error)
        yield layer


def _games_in(step: Step) -> int:
    return int(np.sort(step.rounds.ties).searchsorted(step.hands.ties, side="right").sum())


def _fill(values: Floats, step: Step, below: Floats) -> Iterator[tuple[int, float]]:
    """Work out a layer, a few hands at a time. Yields how many games that settled, and how well."""
    twins, mirror = _twins(step)
    for ties in np.unique(step.hands.ties):
        rounds = np.flatnonzero(step.rounds.ties <= ties)
        standings = np.flatnonzero(step.standings.ties <= ties)
        turned = rounds.searchsorted(step.turned[standings].T)
        next_standings = step.next_standings[:, rounds]
        wanted = np.flatnonzero((step.hands.ties == ties) & (twins <= np.arange(len(twins))))
        at_once = max(1, GAMES_AT_ONCE // len(rounds))
        for start in range(0, len(wanted), at_once):
            hands = wanted[start : start + at_once]
            worths, error = proven_values(_games(step, hands, next_standings, below))
            means = worths.reshape(len(hands), -1).take(turned, axis=1).mean(axis=1)
            values[hands[:, None], standings] = means
            paired = hands[(twins[hands] >= 0) & (twins[hands] != hands)]
            values[twins[paired]] = -values[paired].take(mirror, axis=1)
            yield (len(hands) + len(paired)) * len(rounds), error


def _twins(step: Step) -> tuple[Ints, Ints]:
    """The hands and the standings with the seats swapped, where that saves work; otherwise −1."""
    twins = find(step.hands.keys, Hands.from_keys(step.hands.keys).swapped().keys())
    mirror = find(step.standings.keys, Standings.from_keys(step.standings.keys).swapped().keys())
    is_even = (mirror >= 0).all() and (step.standings.ties[mirror] == step.standings.ties).all()
    return np.where(is_even & (step.hands.ties[twins] == step.hands.ties), twins, -1), mirror


def _games(step: Step, hands: Ints, next_standings: Ints, below: Floats) -> Floats:
    """Payoffs by my card, their card and game, where games run over hands and then rounds."""
    outcomes, left = (each[hands].transpose(1, 2, 0) for each in (step.outcomes, step.next_hands))
    # Many pairs of cards have the same sequel, which is fetched once.
    sequels, places = np.unique(outcomes % 3 * len(below) + left, return_inverse=True)
    outcome, rows = np.divmod(sequels, len(below))
    fetched = [below[rows[outcome == each]].take(next_standings[each], axis=1) for each in range(3)]
    games: Floats = np.concatenate(fetched)[places]
    return games.reshape(step.cards, step.cards, -1)
