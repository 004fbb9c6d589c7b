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
from matches.game.strategies import read_strategy

BatchedPolicy = Callable[[Observation], ArrayLike]
"""From observations with a row for each game to an action for each."""
Flags = NDArray[np.bool_]
Seeds = Sequence[int | None]
DECK = 1 << np.arange(ROUNDS)
"""Each prize's mask."""


class LanternAuctionVectorEnv(VectorEnv[Observation, Any, Any]):
    """The learner has the first seat of every game, and `bots` the rest.

    Observations, rewards and forbidden actions are as in `LanternAuctionEnv`. Every game has
    eleven rounds, so they all end together unless a `reset_mask` has put them out of step.
    """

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
        hands, scores = np.zeros((2, 1 + len(self._bots), num_envs), int)
        self._games = Games(hands, scores, np.zeros(num_envs, int))
        self._to_come: Ints = np.zeros((ROUNDS, num_envs), int)

    def reset(
        self, *, seed: int | Seeds | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed fixes the decks and the house bots' play, in these games and those that follow.

        In a list, each also fixes its own game's first deck, whatever the others are.
        """
        which = self._chosen((options or {}).get("reset_mask"))
        own = self._seed(seed, which)
        self._has_started = True
        self._deal(which)
        for game, number in own.items():
            self._to_come[:, game] = np.random.default_rng(number).permutation(DECK)
        return self._observe(0), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        if not self._has_started:
            raise RuntimeError("No game is in play. Call reset() first.")
        was_over = self._to_come[0] == 0
        rewards: Floats = np.zeros(self.num_envs)
        if not was_over.all():
            rewards = np.where(was_over, 0, self._play_round(actions, was_over))
        self._deal(was_over)

        is_over, seen = self._to_come[0] == 0, self._observe(0)
        info: dict[str, Any] = {}
        if is_over.any():
            info = {"scores": self._games.scores.T.copy(), "_scores": is_over.copy()}
        if info and self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP:
            rows = zip(seen["observation"], seen["action_mask"], strict=True)
            last = np.array([{"observation": row, "action_mask": mask} for row, mask in rows])
            last[~is_over] = None
            info |= {"final_info": info.copy(), "_final_info": is_over.copy()}
            info |= {"final_obs": last, "_final_obs": is_over.copy()}
            self._deal(is_over)
            seen = self._observe(0)
        return seen, rewards, is_over, np.full(self.num_envs, False), info

    def _chosen(self, mask: ArrayLike | None) -> Flags:
        which = np.full(self.num_envs, True) if mask is None else np.asarray(mask)
        if which.shape != (self.num_envs,) or which.dtype != bool:
            raise ValueError(f"reset_mask needs True or False for each of {self.num_envs} games.")
        if not (self._has_started or which.all()):
            raise RuntimeError("No game is in play. Call reset() with no reset_mask first.")
        return which

    def _seed(self, seed: int | Seeds | None, which: Flags) -> dict[int, int]:
        """Returns the seeds that are one game's own."""
        own = {}
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"There are {self.num_envs} games, but {len(seed)} seeds.")
            own = {n: int(each) for n, each in enumerate(seed) if which[n] and each is not None}
            seed = int(np.random.default_rng([*own.values()]).integers(1 << 62)) if own else None
        if seed is not None:
            super().reset(seed=int(seed))
            self._is_seeded = True
        elif not self._is_seeded:
            self.np_random = np.random.default_rng()  # so that copies go their own ways
        return own

    def _deal(self, which: Flags) -> None:
        if count := which.sum():
            hands, scores, pot = self._games
            hands[:, which], scores[:, which], pot[which] = mask_of(CARDS), 0, 0
            self._to_come[:, which] = self.np_random.permuted(np.tile(DECK[:, None], count), axis=0)

    def _play_round(self, actions: ArrayLike, was_over: Flags) -> Floats:
        # A game that was over plays a round that is thrown away, so that no bot has an empty hand.
        self._games.hands[:, was_over] = mask_of(CARDS)
        before, prizes = self._games, PRIZE_VALUES[self._to_come[0]]
        bids = [self._cards(actions, seat=0)]
        bids += [self._bid(bot, seat, prizes) for seat, bot in enumerate(self._bots, start=1)]
        self._games = before.play_round(prizes, np.stack(bids))
        self._to_come[:-1], self._to_come[-1] = self._to_come[1:], 0
        return self._rewards(before, is_over=self._to_come[0] == 0)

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

    def _rewards(self, before: Games, is_over: Flags) -> Floats:
        scores = self._games.scores
        rewards: Floats = np.zeros(self.num_envs)
        if self.reward == "points":
            gains = scores - before.scores
            rewards += gains[0] - gains[1:].mean(axis=0)
        elif is_over.any():
            has_won = scores == scores.max(axis=0)
            winners, losers = has_won.sum(axis=0), (~has_won).sum(axis=0)
            rewards += is_over * np.where(has_won[0], (losers > 0) / winners, -1 / losers.clip(1))
        return rewards
