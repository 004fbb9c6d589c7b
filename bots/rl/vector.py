"""Thousands of games at once in NumPy, as a Gymnasium vector environment."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from bots.rl.batches import PRIZE_VALUES, QUICK_STRATEGIES, if_held, observe_all
from bots.rl.observations import Observation
from bots.rl.options import REWARDS, observation_space, require
from matches.game.arrays import Floats, Games, Ints, mask_of
from matches.game.rules import CARDS, MAX_SEATS, ROUNDS
from matches.game.strategy_names import read_strategy

BatchedPolicy = Callable[[Observation], ArrayLike]
"""From observations with a row for each game to an action for each."""
Flags = NDArray[np.bool_]


class LanternAuctionVectorEnv(VectorEnv[Observation, Any, Any]):
    """The learner has the first seat of every game, and `bots` the rest.

    Observations, rewards and forbidden actions are as in `LanternAuctionEnv`. Every game has
    eleven rounds, so they all end and start again together.
    """

    _games: Games
    _to_come: Ints

    def __init__(
        self,
        num_envs: int,
        bots: Sequence[str | BatchedPolicy] | str | BatchedPolicy = ("house",),
        reward: Literal["win", "points"] = "win",
        autoreset_mode: Literal["NextStep", "SameStep"] = "NextStep",
    ) -> None:
        named = [bots] if isinstance(bots, str) or callable(bots) else bots
        self._bots = [bot if callable(bot) else read_strategy(str(bot)) or bot for bot in named]
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        if num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}.")
        require(len(named), "The number of bots", range(1, MAX_SEATS))
        require(reward, "reward", REWARDS)
        require(mode, "autoreset_mode", ["NextStep", "SameStep"])
        for bot in self._bots:
            if not callable(bot):
                require(bot, "A bot that is no batched policy", list(QUICK_STRATEGIES))

        self.num_envs, self.reward = num_envs, reward
        self.metadata = {"autoreset_mode": AutoresetMode(mode), "render_modes": []}
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(len(CARDS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._is_seeded = self._has_started = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed fixes the decks and the house bots' play, in these games and those that follow."""
        if seed is not None:
            super().reset(seed=int(seed))
            self._is_seeded = True
        elif not self._is_seeded:
            self.np_random = np.random.default_rng()  # so that copies go their own ways
        self._has_started = True
        return self._deal(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        if not self._has_started:
            raise RuntimeError("No game is in play. Call reset() first.")
        if not len(self._to_come):
            return self._deal(), np.zeros(self.num_envs), self._all(False), self._all(False), {}
        before, prizes = self._games, PRIZE_VALUES[self._to_come[0]]
        bids = [self._cards(actions, seat=0)]
        bids += [self._bid(bot, seat, prizes) for seat, bot in enumerate(self._bots, start=1)]
        self._games, self._to_come = before.play_round(prizes, np.stack(bids)), self._to_come[1:]

        is_over = not len(self._to_come)
        seen, rewards = self._observe(0), self._rewards(before, is_over)
        info: dict[str, Any] = {}
        if is_over:
            info |= {"scores": self._games.scores.T, "_scores": self._all(True)}
        if is_over and self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
            rows = zip(seen["observation"], seen["action_mask"], strict=True)
            last = np.array([{"observation": row, "action_mask": mask} for row, mask in rows])
            info |= {"final_obs": last, "_final_obs": self._all(True)}
            seen = self._deal()
        return seen, rewards, self._all(is_over), self._all(False), info

    def _deal(self) -> Observation:
        shape = (1 + len(self._bots), self.num_envs)
        self._games = Games(
            np.full(shape, mask_of(CARDS)), np.zeros(shape, int), np.zeros(self.num_envs, int)
        )
        in_order = np.broadcast_to(np.arange(ROUNDS)[:, None], (ROUNDS, self.num_envs))
        self._to_come = self.np_random.permuted(in_order.copy(), axis=0)
        return self._observe(0)

    def _observe(self, seat: int) -> Observation:
        return observe_all(self._games, self._to_come, seat)

    def _bid(self, bot: str | BatchedPolicy, seat: int, prizes: Ints) -> Ints:
        if callable(bot):
            return self._cards(bot(self._observe(seat)), seat)
        hands, stakes = self._games.hands, self._games.pot + prizes
        return QUICK_STRATEGIES[bot](hands[seat], stakes, len(hands), self.np_random)

    def _cards(self, actions: ArrayLike, seat: int) -> Ints:
        chosen = np.asarray(actions)
        if chosen.shape != (self.num_envs,):
            raise ValueError(
                f"Seat {seat} needs an action for each of {self.num_envs} games, "
                f"not the shape {chosen.shape}."
            )
        if (wrong := chosen[(chosen < 0) | (chosen >= len(CARDS))]).size:
            raise ValueError(
                f"An action is 0 to {len(CARDS) - 1}, for the cards in order, not {wrong[0]}."
            )
        return if_held(chosen.astype(int) + 1, self._games.hands[seat], self.np_random)

    def _rewards(self, before: Games, is_over: bool) -> Floats:
        scores = self._games.scores
        rewards: Floats = np.zeros(self.num_envs)
        if self.reward == "points":
            gains = scores - before.scores
            rewards += gains[0] - gains[1:].mean(axis=0)
        elif is_over:
            has_won = scores == scores.max(axis=0)
            winners, losers = has_won.sum(axis=0), (~has_won).sum(axis=0)
            rewards += np.where(has_won[0], (losers > 0) / winners, -1 / losers.clip(1))
        return rewards

    def _all(self, value: bool) -> Flags:
        return np.full(self.num_envs, value)
