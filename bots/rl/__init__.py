"""Reinforcement learning: train in `parallel_env`, then sit down with `as_strategy`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from bots.extras import require_extra
from bots.rl.observations import Observation, as_strategy, observe

if TYPE_CHECKING:
    from bots.rl.env import LanternAuctionEnv

__all__ = ["Observation", "as_strategy", "observe", "parallel_env"]


def parallel_env(
    seats: int | None = None,
    bots: Sequence[str] = (),
    reward: Literal["win", "points"] = "win",
    render_mode: str | None = None,
) -> "LanternAuctionEnv":
    """A PettingZoo environment. Only this needs the `rl` extra: a trained policy plays without."""
    require_extra("rl", "pettingzoo")
    from bots.rl.env import LanternAuctionEnv

    return LanternAuctionEnv(seats, bots, reward, render_mode)
