"""Lantern Auction as a PettingZoo environment, on the rules and secrecy filter of a live table."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from random import Random
from typing import Any, Literal, SupportsInt

from gymnasium import spaces
from pettingzoo import ParallelEnv

from bots.machine import print_anything
from bots.rl.observations import Observation, card_of, observe
from bots.rl.opponents import Bot, Opponent
from bots.rl.options import REWARDS, observation_space, require
from bots.words import describe
from matches.game.rules import CARDS, MAX_SEATS, MIN_SEATS, Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.state import State
from matches.game.table import Player, offline_table
from matches.game.words import listing

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class LanternAuctionEnv(ParallelEnv):  # type: ignore[misc]
    """The agents `player_0`, `player_1`, ... have the first seats, and `bots` the rest.

    Rewards sum to zero over the table. With `win` they come at the end, when the winners share a
    point that the losers pay. With `points` they come each round: your gain, less the others' mean.
    An action that the mask forbids is treated as a missed turn: a random card is played for it.
    """

    metadata: dict[str, Any] = {
        "name": "lantern_auction_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": True,
    }

    def __init__(
        self,
        seats: int | None = None,
        bots: Sequence[Bot] | Bot = (),
        reward: Literal["win", "points"] = "win",
        render_mode: str | None = None,
    ) -> None:
        named = [bots] if isinstance(bots, str | PathLike) or callable(bots) else bots
        seats = 1 + max(len(named), 1) if seats is None else seats
        require(seats, "seats", range(MIN_SEATS, MAX_SEATS + 1))
        require(len(named), "The number of bots", range(seats))
        require(reward, "reward", REWARDS)
        require(render_mode, "render_mode", [None, *self.metadata["render_modes"]])

        self.reward, self.render_mode = reward, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(seats - len(named))]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(CARDS)) for agent in self.possible_agents}
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self._opponents = [Opponent(bot) for bot in named]
        self._players = (
            *(Player(agent, "agent") for agent in self.possible_agents),
            *(opponent.player for opponent in self._opponents),
        )
        self._rng, self._is_seeded = Random(), False
        self._game = Game.deal(seats, shuffled_deck(self._rng))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """A seed fixes the decks and the bots' play, in this game and in those that follow."""
        # Until it has a seed it draws a new one each game, so that copies of it go their own ways.
        if seed is not None or not self._is_seeded:
            self._is_seeded = seed is not None
            self._rng.seed(None if seed is None else int(seed))
            for opponent in self._opponents:
                opponent.seed(self._rng)
        self._game = Game.deal(len(self._players), shuffled_deck(self._rng))
        self.agents = list(self.possible_agents)
        return self._views()

    def step(
        self, actions: Mapping[str, SupportsInt]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise RuntimeError("No game is in play. Call reset() first.")
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise ValueError(f"Every agent bids in every round, but {listing(missing)} did not.")
        before = self._game
        bids = [card_of(actions[agent]) for agent in self.agents]
        bids += [opponent.bid(self._state(seat), self._rng) for seat, opponent in self._bots()]
        missed = [seat for seat, card in enumerate(bids) if card not in before.hands[seat]]
        for seat in missed:
            bids[seat] = self._rng.choice(before.hands[seat])
        self._game = before.play_round(bids, missed)

        observations, infos = self._views()
        rewards = dict(zip(self.agents, self._rewards(before), strict=False))
        terminations = dict.fromkeys(self.agents, self._game.is_over)
        truncations = dict.fromkeys(self.agents, False)
        if self._game.is_over:
            self.agents = []
            for seat, opponent in self._bots():
                opponent.finish(self._state(seat))
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminations, truncations, infos

    def render(self) -> str | None:
        text = describe(self._state(None))
        if self.render_mode == "human":
            print_anything()
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def _bots(self) -> Iterator[tuple[int, Opponent]]:
        return enumerate(self._opponents, start=len(self.possible_agents))

    def _rewards(self, before: Game) -> list[float]:
        game, count = self._game, len(self._players)
        if self.reward == "points":
            gains = [now - then for now, then in zip(game.scores, before.scores, strict=True)]
            return [gain - (sum(gains) - gain) / (count - 1) for gain in gains]
        winners = game.winners
        if len(winners) in (0, count):
            return [0.0] * count
        won, lost = 1 / len(winners), -1 / (count - len(winners))
        return [won if seat in winners else lost for seat in range(count)]

    def _views(self) -> tuple[Observations, Infos]:
        states = {agent: self._state(seat) for seat, agent in enumerate(self.agents)}
        return (
            {agent: observe(state) for agent, state in states.items()},
            {agent: {"state": state} for agent, state in states.items()},
        )

    def _state(self, seat: int | None) -> State:
        return state_for(offline_table(self._game, self._players), seat)
