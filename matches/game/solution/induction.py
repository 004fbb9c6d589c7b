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
from matches.game.solution.sequels import Axis, Transition, find, transitions_from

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


def exact_values(positions: Positions, *, for_points: bool = False) -> Floats:
    """Played `for_points`, from level scores, the worth is the final lead over `WIDEST_LEAD`."""
    (top,) = deque(layers_below(positions, for_points=for_points), maxlen=1)
    return top.look_up(positions)


def layers_below(
    positions: Positions,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    *,
    for_points: bool = False,
) -> Iterator[Layer]:
    """Each layer, from the end of the match up to these positions. Progress counts games."""
    transitions, hands, standings = transitions_from(positions, for_points=for_points)
    results = np.sign(Standings.from_keys(standings.keys).lead).astype(np.float32)
    layer = Layer(0, hands, standings, results[None], 0)
    yield layer
    done, total = 0, sum(_games_in(transition) for transition in transitions)
    for transition in reversed(transitions):
        values = np.full(
            (len(transition.hands.keys), len(transition.standings.keys)), np.nan, np.float32
        )
        error = 0.0
        for games, worst in _fill(values, transition, layer.values):
            done, error = done + games, max(error, worst)
            on_progress(done, total)
        error += layer.error + ROUNDING
        layer = Layer(transition.cards, transition.hands, transition.standings, values, error)
        yield layer


def _games_in(transition: Transition) -> int:
    return int(
        np.sort(transition.rounds.ties).searchsorted(transition.hands.ties, side="right").sum()
    )


def _fill(values: Floats, transition: Transition, below: Floats) -> Iterator[tuple[int, float]]:
    """Work out a layer, a few hands at a time. Yields how many games that settled, and how well."""
    twins, mirror = _twins(transition)
    for ties in np.unique(transition.hands.ties):
        rounds = np.flatnonzero(transition.rounds.ties <= ties)
        standings = np.flatnonzero(transition.standings.ties <= ties)
        turned = rounds.searchsorted(transition.turned[standings].T)
        wanted = np.flatnonzero((transition.hands.ties == ties) & (twins <= np.arange(len(twins))))
        at_once = max(1, GAMES_AT_ONCE // len(rounds))
        for start in range(0, len(wanted), at_once):
            hands = wanted[start : start + at_once]
            worths, error = proven_values(_games(transition, hands, rounds, below))
            means = worths.reshape(len(hands), -1).take(turned, axis=1).mean(axis=1)
            values[hands[:, None], standings] = means
            paired = hands[(twins[hands] >= 0) & (twins[hands] != hands)]
            values[twins[paired]] = -values[paired].take(mirror, axis=1)
            yield (len(hands) + len(paired)) * len(rounds), error


def _twins(transition: Transition) -> tuple[Ints, Ints]:
    """The hands and the standings with the seats swapped, where that saves work; otherwise −1."""
    twins = find(transition.hands.keys, Hands.from_keys(transition.hands.keys).swapped().keys())
    mirror = find(
        transition.standings.keys, Standings.from_keys(transition.standings.keys).swapped().keys()
    )
    is_even = (mirror >= 0).all() and (
        transition.standings.ties[mirror] == transition.standings.ties
    ).all()
    return np.where(
        is_even & (transition.hands.ties[twins] == transition.hands.ties), twins, -1
    ), mirror


def _games(transition: Transition, hands: Ints, rounds: Ints, below: Floats) -> Floats:
    """Payoffs by my card, their card and game, where games run over hands and then rounds."""
    outcomes, left = (
        each[hands].transpose(1, 2, 0) for each in (transition.outcomes, transition.next_hands)
    )
    # Many pairs of cards have the same sequel, which is fetched once.
    sequels, places = np.unique(outcomes % 3 * len(below) + left, return_inverse=True)
    outcome, rows = np.divmod(sequels, len(below))
    next_standings = transition.next_standings[:, rounds]
    fetched = [below[rows[outcome == each]].take(next_standings[each], axis=1) for each in range(3)]
    if transition.gains is not None:
        fetched = list(map(np.add, fetched, transition.gains[:, rounds]))
    games: Floats = np.concatenate(fetched)[places]
    return games.reshape(transition.cards, transition.cards, -1)
