"""The seats that `parallel_env` plays itself: house strategies, functions and files."""

from collections.abc import Callable
from os import PathLike, fspath
from random import Random

from bots.balance import names_a_file
from bots.loading import load_function, on_finish_of
from bots.surroundings import GlobalGenerators
from matches.game.faults import as_card
from matches.game.state import State
from matches.game.strategies import STRATEGIES, read_strategy
from matches.game.table import Player
from matches.game.words import listing

Bot = str | PathLike[str] | Callable[[State], object]
NO_CARD = 0


class Opponent:
    def __init__(self, bot: Bot) -> None:
        self._choose: Callable[[State], object] | None = None
        # Its own, so that it neither disturbs the trainer's draws nor depends on them.
        self._generators = GlobalGenerators(0)
        name = fspath(bot) if isinstance(bot, PathLike) else str(bot)
        if callable(bot):
            self._choose = bot
        elif names_a_file(name):
            with self._generators.in_use():
                self._choose = load_function(name)
        self._strategy = "" if self._choose else _house_strategy(name)

    @property
    def player(self) -> Player:
        if self._choose:
            return Player("opponent", "agent")
        return Player(STRATEGIES[self._strategy].bot_name, "bot", strategy=self._strategy)

    def seed(self, rng: Random) -> None:
        if self._choose:
            self._generators = GlobalGenerators(rng.getrandbits(64))

    def bid(self, state: State, rng: Random) -> int:
        if not self._choose:
            return STRATEGIES[self._strategy].choose(state, rng)
        with self._generators.in_use():
            return as_card(self._choose(state)) or NO_CARD

    def finish(self, state: State) -> None:
        if on_finish := on_finish_of(self._choose):
            with self._generators.in_use():
                on_finish(state)


def _house_strategy(name: str) -> str:
    if strategy := read_strategy(name):
        return strategy
    choices = listing(list(STRATEGIES))
    raise ValueError(f"A bot must be one of {choices}, a function or a .py file, not {name!r}.")
