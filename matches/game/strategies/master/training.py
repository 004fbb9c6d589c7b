"""Rebuild the networks: `python -m matches.game.strategies.master.training`.

They learn from the rules alone, and from no recorded games. Those against best play learn the
solution's exact values. The others learn, one hand size at a time, what a round's look-ahead into
the network before them says.
"""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np

from matches.game.arrays import BIT, Floats, Ints
from matches.game.rules import CARDS, ROUNDS
from matches.game.solution.induction import layers_below
from matches.game.solution.positions import DEAL, PRIZE
from matches.game.strategies.master import values
from matches.game.strategies.master.values import Judge, Network, PerfectJudge, Positions

EXAMPLES = {4: 120_000, 5: 120_000, 6: 100_000, 7: 70_000, 8: 40_000, 9: 20_000, 10: 6_000}
"""By hand size. Early rounds have fewer positions, and each costs more to look ahead from."""
HELD_BACK = 1_000
WIDTH = 64
STEPS = 40_000
BATCH = 256
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.02


def train(judge: Judge, effort: float) -> None:
    rng = np.random.default_rng(0)
    judge.networks = {}
    for cards, teacher in _teachers(judge):
        batches = [sample(cards, 50, rng) for _ in range(int(effort * EXAMPLES[cards]) // 50)]
        features = np.concatenate([judge.features(batch) for batch in batches], axis=1)
        targets = np.concatenate([teacher(batch) for batch in batches], dtype=np.float32)
        known = ~np.isnan(targets)  # the solution leaves out what no match can reach
        steps = int(effort * STEPS)
        judge.networks[cards] = fit(judge, features[:, known], targets[known], steps, rng)
        unseen = sample(cards, HELD_BACK, rng)
        error = np.nanmean(abs(judge.value(unseen) - teacher(unseen))) / 2
        print(f"{judge.name}, {cards} cards: out by {error:.2%} on average", flush=True)


def _teachers(judge: Judge) -> Iterator[tuple[int, Callable[[Positions], Floats]]]:
    if isinstance(judge, PerfectJudge):
        needed = islice(layers_below(DEAL), max(judge.estimated_cards) + 1)
        layers = (layer for layer in needed if layer.cards in judge.estimated_cards)
        return ((layer.cards, layer.look_up) for layer in layers)
    return ((cards, judge.look_ahead) for cards in judge.estimated_cards)


def sample(cards: int, count: int, rng: np.random.Generator) -> Positions:
    """Positions from games between players who range from careful to wild."""
    played = ROUNDS - cards
    decks = rng.permuted(np.tile(CARDS, (count, 1)), axis=1)
    wildness = rng.exponential(3, (2, count, 1))
    keenness = abs(PRIZE[decks]) + wildness * rng.normal(size=(2, count, ROUNDS))
    # One early bid at random, since the look-ahead tries every card.
    keenness[:, :, played - 1] = rng.uniform(-2, 11, (2, count))
    mine, theirs = keenness.argsort(axis=2).argsort(axis=2) + 1

    lead = pot = np.zeros(count, dtype=int)
    for turn in range(played):
        stake, outcome = pot + PRIZE[decks[:, turn]], np.sign(mine[:, turn] - theirs[:, turn])
        lead, pot = lead + outcome * abs(stake), stake * (outcome == 0)
    # Close games are the ones worth learning, so narrow some of the leads.
    lead = np.where(rng.random(count) < 0.5, lead, np.rint(lead * rng.random(count)).astype(int))

    def rest(order: Ints) -> Ints:
        masks: Ints = BIT[order[:, played:]].sum(axis=1)
        return masks

    return Positions(cards, rest(mine), rest(theirs), rest(decks), lead, pot)


def fit(
    judge: Judge, features: Floats, targets: Floats, steps: int, rng: np.random.Generator
) -> Network:
    """Minimise cross-entropy with AdamW."""
    network = [
        rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        for inputs, outputs in pairwise([features.shape[-1], *[WIDTH] * (values.LAYERS - 1), 1])
    ]
    means, squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    for step in range(steps):
        batch = rng.integers(len(targets), size=BATCH)
        slopes = gradients(judge, network, features[:, batch], targets[batch])
        rate = LEARNING_RATE * min(step / 1000, 1 - step / steps)
        for weights, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * weights)
    return network


def gradients(judge: Judge, network: Network, features: Floats, targets: Floats) -> list[Floats]:
    *layers, output = values.activations(network, features.reshape(-1, features.shape[-1]))
    miss = judge.estimate(output.reshape(len(judge.sides), -1)) - targets
    error = np.concatenate([side * miss for side in judge.sides])[:, None] / len(targets)
    slopes = []
    for weights, inputs in zip(network[::-1], layers[::-1], strict=True):
        slopes.append(np.vstack([inputs.T @ error, error.sum(axis=0)]))
        error = (error @ weights[:-1].T) * (inputs > 0)
    return slopes[::-1]


if __name__ == "__main__":
    # Safety rests on the equilibrium, so that one gets the greater effort.
    for each, share in ((values.AGAINST_BEST, 5), (values.AGAINST_RANDOM, 0.4)):
        train(each, share)
        each.save()
