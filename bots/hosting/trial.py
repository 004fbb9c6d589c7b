"""Testing a source against a house strategy, a short batch of games at a time."""

import time
from dataclasses import dataclass, field
from random import Random

from bots.hosting import limits
from bots.hosting.interpreter import Bot
from bots.hosting.mistakes import Failed, Mistake
from bots.league.records import Performance, block_of
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.simulation import play_through
from matches.game.state import State
from matches.game.strategies import STRATEGIES
from matches.game.table import Player, offline_table

BATCH_SECONDS = 0.25


def most_games(against: str) -> int:
    return 10 if against == "perfect" else 100 if STRATEGIES[against].slow else 1_000


def players_in(against: str, seat: int, name: str = "Your bot") -> tuple[Player, Player]:
    own = Player(name, "agent")
    house = Player(STRATEGIES[against].bot_name, "bot", strategy=against)
    return (house, own) if seat else (own, house)


@dataclass
class Trial:
    """Each deck is played from both seats. The bot is loaded afresh for every game."""

    source: str
    against: str
    games: int
    seed: int
    record: Performance = field(default_factory=Performance)
    first_fault: Mistake | None = None
    seconds: float = 0
    """That the bot has thought for."""
    timeouts: int = 0

    @property
    def has_given_up(self) -> bool:
        return self.timeouts >= limits.TEST_TIMEOUTS

    @property
    def decks(self) -> int:
        return (self.games + 1) // 2

    @property
    def is_over(self) -> bool:
        return self.record.games == self.games or self.seconds > limits.TEST_SECONDS

    def play_a_batch(self) -> "Trial":
        """Returns itself, for the process that sent it here."""
        until = time.monotonic() + BATCH_SECONDS
        while not self.is_over and time.monotonic() < until:
            self._play_game(self.record.games)
        return self

    def _play_game(self, number: int) -> None:
        deck, seat = divmod(number, 2)
        players, rng = players_in(self.against, seat), Random(f"play {self.seed} {number}")

        def bids_in(game: Game) -> list[int | None]:
            table = offline_table(game, players)
            theirs = STRATEGIES[self.against].choose(state_for(table, 1 - seat), rng)
            own = self._ask(bot, state_for(table, seat))
            return [theirs, own] if seat else [own, theirs]

        # The bot's seed is drawn apart from the deck's, and tells it nothing of that.
        with Bot(self.source, seed=str(rng.getrandbits(64))) as bot:
            dealt = Game.deal(2, shuffled_deck(Random(f"deck {self.seed} {deck}")))
            game = play_through(dealt, bids_in, rng)
            self.seconds += bot.seconds_used()
        self.record.count(game, seat, block_of(deck, self.decks))
        self.record.printed = (self.record.printed + bot.printed)[: limits.SHOWN_CHARACTERS]

    def _ask(self, bot: Bot, state: State) -> int | None:
        try:
            return None if self.has_given_up else bot.choose(state)
        except Failed as failure:
            self.first_fault = self.first_fault or failure.mistake
            self.timeouts += failure.mistake.is_a_timeout
            return None
