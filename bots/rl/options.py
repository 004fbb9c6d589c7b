"""What the environments have in common."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces

from bots.rl.observations import SIZE
from matches.game.rules import CARDS
from matches.game.words import listing

REWARDS = ("win", "points")


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(CARDS),), np.int8),
    )


def require(value: object, what: str, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise ValueError(f"{what} must be one of {listing(allowed)}, not {value!r}.")
