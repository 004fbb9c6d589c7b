"""Reinforcement learning: train in one of three environments, then play by `as_strategy`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from bots.machine import require_extra
from bots.rl.observations import Observation, as_strategy, observe
from bots.rl.opponents import Bot

if TYPE_CHECKING:
    from bots.rl.env import LanternAuctionEnv
    from bots.rl.single import LanternAuctionGymEnv
    from bots.rl.vector import BatchedPolicy, LanternAuctionVectorEnv

__all__ = ["Observation", "as_strategy", "gym_env", "observe", "parallel_env", "vector_env"]


def gym_env(
    bots: Sequence[Bot] | Bot = ("house",),
    reward: Literal["win", "points"] = "win",
    render_mode: str | None = None,
) -> "LanternAuctionGymEnv":
    """A Gymnasium environment for the first seat. It needs the `rl` extra."""
    require_extra("rl", "pettingzoo")
    from bots.rl.single import LanternAuctionGymEnv

    return LanternAuctionGymEnv(bots, reward, render_mode)


def parallel_env(
    seats: int | None = None,
    bots: Sequence[Bot] | Bot = (),
    reward: Literal["win", "points"] = "win",
    render_mode: str | None = None,
) -> "LanternAuctionEnv":
    """A PettingZoo environment. It needs the `rl` extra, which a trained policy does not."""
    require_extra("rl", "pettingzoo")
    from bots.rl.env import LanternAuctionEnv

    return LanternAuctionEnv(seats, bots, reward, render_mode)


def vector_env(
    num_envs: int = 4096,
    bots: "Sequence[str | BatchedPolicy] | str | BatchedPolicy" = ("house",),
    reward: Literal["win", "points"] = "win",
    autoreset_mode: Literal["NextStep", "SameStep"] = "NextStep",
) -> "LanternAuctionVectorEnv":
    """A Gymnasium vector environment, which steps all its games at once. It needs `rl` too."""
    require_extra("rl", "gymnasium")
    from bots.rl.vector import LanternAuctionVectorEnv

    return LanternAuctionVectorEnv(num_envs, bots, reward, autoreset_mode)
