"""What a two-seat position is worth with best play on both sides: 1 a win, −1 a loss.

The last rounds are solved exactly. Before them a small network for each hand size estimates the
same number; `training` fits the networks and writes networks.npz.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from matches.game.rules import ROUNDS
from matches.game.strategies.master.hands import Floats
from matches.game.strategies.master.matrix import game_values
from matches.game.strategies.master.positions import Positions

EXACT_CARDS = 3
ESTIMATED_CARDS = range(EXACT_CARDS + 1, ROUNDS)
LAYERS = 3
NETWORKS_FILE = Path(__file__).with_name("networks.npz")

Network = Sequence[Floats]
"""A matrix for each layer, whose last row is the bias."""


def value(positions: Positions, networks: Mapping[int, Network]) -> Floats:
    """The worth of positions between rounds."""
    if positions.cards == 0:
        return np.sign(positions.lead, dtype=float)
    if positions.cards <= EXACT_CARDS:
        return look_ahead(positions, networks)
    mine, theirs = activations(networks[positions.cards], positions.features())[-1][..., 0]
    # The difference makes the two seats' estimates exact opposites.
    estimate: Floats = np.tanh(mine - theirs, dtype=float)
    return estimate


def look_ahead(positions: Positions, networks: Mapping[int, Network]) -> Floats:
    """The worth of positions between rounds, found by solving the next round for each prize."""
    worth: Floats = game_values(payoffs(positions.with_each_prize(), networks)).mean(axis=-1)
    return worth


def payoffs(positions: Positions, networks: Mapping[int, Network]) -> Floats:
    """An open round as a matrix game: my cards by row, theirs by column."""
    return value(positions.after_each_pair_of_bids(), networks)


def activations(network: Network, features: Floats) -> list[Floats]:
    # NumPy multiplies a stack one matrix at a time, each too small for BLAS to start threads.
    layers = [features]
    for weights in network:
        output = layers[-1] @ weights[:-1]
        output += weights[-1]
        layers.append(output if weights is network[-1] else np.maximum(output, 0, out=output))
    return layers


@cache
def trained_networks() -> dict[int, Network]:
    with np.load(NETWORKS_FILE) as file:
        return {
            cards: [file[f"{cards}_{layer}"].astype(np.float32) for layer in range(LAYERS)]
            for cards in ESTIMATED_CARDS
        }


def save_networks(networks: Mapping[int, Network]) -> None:
    arrays = {
        f"{cards}_{layer}": weights.astype(np.float16)
        for cards, network in networks.items()
        for layer, weights in enumerate(network)
    }
    np.savez_compressed(NETWORKS_FILE, allow_pickle=False, **arrays)
