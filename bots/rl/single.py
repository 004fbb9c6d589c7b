"""One learner against bots, as a Gymnasium environment."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsInt

import numpy as np
from gymnasium import Env
from numpy.typing import NDArray

from bots.rl.env import LanternAuctionEnv
from bots.rl.observations import Observation
from bots.rl.opponents import Bot
from matches.game.rules import CARDS

LEARNER = "player_0"


class LanternAuctionGymEnv(Env[Observation, SupportsInt]):
    """The first seat of a `LanternAuctionEnv`, where `bots` have all the others."""

    metadata = {"render_modes": LanternAuctionEnv.metadata["render_modes"], "render_fps": 1}

    def __init__(
        self,
        bots: Sequence[Bot] | Bot = ("house",),
        reward: Literal["win", "points"] = "win",
        render_mode: str | None = None,
    ) -> None:
        self._table = table = LanternAuctionEnv(None, bots, reward, render_mode)
        if table.possible_agents != [LEARNER]:
            raise ValueError("Name one to three bots to play against.")
        self.observation_space = table.observation_space(LEARNER)
        self.action_space = table.action_space(LEARNER)
        self.render_mode = render_mode
        self._mask: NDArray[np.int8] = np.ones(len(CARDS), np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else int(seed))
        seen, info = self._table.reset(seed)
        self._mask = seen[LEARNER]["action_mask"]
        return seen[LEARNER], info[LEARNER]

    def step(self, action: SupportsInt) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        seen, rewards, ended, _, info = self._table.step({LEARNER: action})
        self._mask = seen[LEARNER]["action_mask"]
        return seen[LEARNER], rewards[LEARNER], ended[LEARNER], False, info[LEARNER]

    def action_masks(self) -> NDArray[np.bool_]:
        """The cards in hand, under the name that MaskablePPO asks for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        return self._table.render()
