"""Two-seat positions as the networks read them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from matches.game.arrays import HOLDS, SORTED, Floats, Ints
from matches.game.rules import CARDS, PRIZES, ROUNDS
from matches.game.solution import positions, shipped
from matches.game.solution.matrix import game_values

SIZES = -np.sort(-abs(positions.PRIZE[1:]) * HOLDS, axis=1)
"""SIZES[mask] starts with the sizes of those prizes, largest first."""
BEATEN = HOLDS.cumsum(axis=1) - HOLDS / 2
"""BEATEN[mask, card - 1] counts the hand's cards below that one, and half for its twin."""


EXACT_CARDS = 3
ESTIMATED_CARDS = range(EXACT_CARDS + 1, ROUNDS)
LAYERS = 3
FEW = 20
"""So few positions are solved sooner than their repeats are found."""

Network = Sequence[Floats]
"""A matrix for each layer, whose last row is the bias."""


class Positions(positions.Positions):
    def features(self) -> Floats:
        """What the network reads, on a new last axis: first from my side, then from theirs."""
        sizes = SIZES[self.prizes, : self.cards]
        at_stake = sizes.sum(axis=-1) + abs(self.pot)
        storms = HOLDS[self.prizes, : PRIZES.index(1)]
        mine, theirs = (
            self._standing(self.mine, self.theirs),
            self._standing(self.theirs, self.mine),
        )
        lead = np.stack(np.broadcast_arrays(4 * self.lead / at_stake, self.lead / 6), axis=-1)
        common = sizes / 2 - 2, storms, np.stack([self.pot, abs(self.pot)], axis=-1) / 4
        width = sum(part.shape[-1] for part in (mine, theirs, lead, *common))
        features = np.empty((2, *lead.shape[:-1], width), np.float32)
        for side, parts in zip(
            features, [(mine, theirs, lead), (theirs, mine, -lead)], strict=True
        ):
            start = 0
            for part in (*parts, *common):
                side[..., start : start + part.shape[-1]] = part
                start += part.shape[-1]
        return features

    def _standing(self, hand: Ints, other: Ints) -> Floats:
        """For each card: how far it outranks its opposite number, and whether it can be tied."""
        index = other[..., None], SORTED[hand, : self.cards] - CARDS[0]
        return np.concatenate([BEATEN[index] - np.arange(0.5, self.cards), HOLDS[index]], axis=-1)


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
