"""Games a CPU-second in the vector environment, beside OpenSpiel's Goofspiel if it is installed.

python -m benchmarks.vector_env
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np

from benchmarks.strategies.speed import open_spiel_games_a_second, random_games_a_second
from bots.rl import Observation, vector_env
from bots.rl.vector import BatchedPolicy
from matches.game.rules import ROUNDS

GAMES_AT_ONCE = 4096
RUNS = 5


def any_action(rng: np.random.Generator, seen: Observation) -> np.ndarray:
    mask = seen["action_mask"]
    actions: np.ndarray = ((1 + rng.random(mask.shape, np.float32)) * mask).argmax(axis=1)
    return actions


def games_a_second(opponent: str | BatchedPolicy, batches: int = 20) -> float:
    """The learner plays at random from its mask. Its choosing is inside the time."""
    env, rng = vector_env(GAMES_AT_ONCE, [opponent]), np.random.default_rng(1)
    started = time.process_time()
    for batch in range(batches):
        seen = env.reset(seed=batch)[0]
        for _ in range(ROUNDS):
            seen = env.step(any_action(rng, seen))[0]
    return batches * GAMES_AT_ONCE / (time.process_time() - started)


def main() -> None:
    policy = partial(any_action, np.random.default_rng(2))
    work: dict[str, Callable[[], float | None]] = {
        "OpenSpiel's Goofspiel, no observations": lambda: open_spiel_games_a_second(5000, 1),
        "The simulator": lambda: random_games_a_second(1000, 1),
        "Vector, against random": lambda: games_a_second("random"),
        "Vector, against house": lambda: games_a_second("house"),
        "Vector, against a batched policy": lambda: games_a_second(policy),
    }
    runs = [[measure() or 0 for measure in work.values()] for _ in range(RUNS)]
    rates = [median(column) for column in zip(*runs, strict=True)]
    for name, rate in zip(work, rates, strict=True):
        ratio = f"{rate / rates[0]:6.2f}x" if rates[0] else ""
        print(f"{name:40} {rate:9,.0f} {ratio}" if rate else f"{name}: pip install open_spiel")


if __name__ == "__main__":
    main()
