"""What a two-seat position is worth, from 1 for a sure win to −1 for a sure loss.

Where the exact number would take too long, a small network for each hand size estimates it;
`training` fits the networks and writes the .npz files beside this one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from matches.game.arrays import Floats
from matches.game.rules import ROUNDS
from matches.game.solution import shipped
from matches.game.solution.matrix import game_values
from matches.game.strategies.master.positions import Positions

EXACT_CARDS = 3
ESTIMATED_CARDS = range(EXACT_CARDS + 1, ROUNDS)
LAYERS = 3
FEW = 20
"""So few positions are solved sooner than their repeats are found."""

Network = Sequence[Floats]
"""A matrix for each layer, whose last row is the bias."""


@dataclass
class Judge:
    """Values positions, assuming my best play against one kind of opponent."""

    name: str
    solve_round: Callable[[Floats], Floats]
    draw: float
    sides: tuple[int, ...]
    """The weight of the network's reading from my side and, if it is read, from theirs."""
    estimated_cards: Sequence[int] = ESTIMATED_CARDS

    def value(self, positions: Positions, depth: int = 0) -> Floats:
        """The worth of positions between rounds. It solves `depth` rounds before it estimates."""
        if positions.cards == 0:
            return np.where(positions.lead == 0, self.draw, np.sign(positions.lead))
        if depth > 0 or positions.cards not in self.estimated_cards:
            are_few = positions.cards <= EXACT_CARDS and positions.lead.size < FEW
            if positions.cards == 1 or are_few:
                return self.look_ahead(positions)
            distinct, places = positions.distinct()
            return self.look_ahead(distinct, depth - 1)[places]
        readings = activations(self.networks[positions.cards], self.features(positions))[-1]
        return self.estimate(readings[..., 0]).astype(float)

    def look_ahead(self, positions: Positions, depth: int = 0) -> Floats:
        """The same, found by solving the next round for each prize that may come."""
        games = self.payoffs(positions.with_each_prize(), depth)
        worth: Floats = self.solve_round(games).mean(axis=-1)
        return worth

    def payoffs(self, positions: Positions, depth: int = 0) -> Floats:
        """An open round as a matrix game: my cards by row, theirs by column."""
        return self.value(positions.after_each_pair_of_bids(), depth)

    def features(self, positions: Positions) -> Floats:
        return positions.features()[: len(self.sides)]

    def estimate(self, readings: Floats) -> Floats:
        worth: Floats = np.tanh(sum(w * r for w, r in zip(self.sides, readings, strict=True)))
        return worth

    @property
    def file(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.npz")

    @cached_property
    def networks(self) -> dict[int, Network]:
        with np.load(self.file) as arrays:
            return {
                cards: [arrays[f"{cards}_{layer}"].astype(np.float32) for layer in range(LAYERS)]
                for cards in self.estimated_cards
            }

    def save(self) -> None:
        arrays = {
            f"{cards}_{layer}": weights.astype(np.float16)
            for cards, network in self.networks.items()
            for layer, weights in enumerate(network)
        }
        np.savez_compressed(self.file, allow_pickle=False, **arrays)


class PerfectJudge(Judge):
    """It has the solution's table for the first rounds, and the solution for a teacher."""

    def value(self, positions: Positions, depth: int = 0) -> Floats:
        if positions.cards in shipped.CARDS_HELD:
            return shipped.look_up(positions)
        return super().value(positions, depth)


def activations(network: Network, features: Floats) -> list[Floats]:
    # NumPy multiplies a stack one matrix at a time, each too small for BLAS to start threads.
    layers = [features]
    for weights in network:
        output = layers[-1] @ weights[:-1]
        output += weights[-1]
        layers.append(output if weights is network[-1] else np.maximum(output, 0, out=output))
    return layers


AGAINST_BEST = PerfectJudge(
    "against_best", game_values, draw=0, sides=(1, -1), estimated_cards=(4, 6, 7)
)
"""The equilibrium. Reading both sides makes the two seats' estimates exact opposites."""
AGAINST_RANDOM = Judge(
    "against_random", lambda games: games.mean(axis=-1).max(axis=-1), draw=-1, sides=(1,)
)
"""Against a player who picks any card, only an outright win will do."""
