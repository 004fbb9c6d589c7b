"""A first match, whose early rounds each teach one rule. The player's cards are its whole state."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from matches.game.rules import Game

YOU, BOT = 0, 1
STRATEGY = "random"
DECK = (5, -3, 4, 3, 1, 8, -1, 6, 2, -2, 7)


class SetRound(NamedTuple):
    """The bot's card is told beforehand, and the player must meet it in the right way."""

    rule: str
    their_card: Callable[[Game], int]
    is_met: Callable[[int, int, Sequence[int]], bool]
    """By the player's card, the bot's, and the hand that the player's came from."""


SET_ROUNDS = (
    SetRound("lantern", lambda game: 4, lambda card, theirs, hand: card > theirs),
    SetRound("storm", lambda game: 3, lambda card, theirs, hand: card > theirs),
    SetRound("tie", lambda game: max(game.hands[YOU]), lambda card, theirs, hand: card == theirs),
    SetRound("pot", lambda game: 5, lambda card, theirs, hand: card > theirs),
    SetRound(
        "spent", lambda game: max(game.hands[BOT]), lambda card, theirs, hand: card == hand[0]
    ),
)


class Tutorial(NamedTuple):
    game: Game = Game.deal(2, DECK)
    missed: SetRound | None = None
    """The last round, if it was set and the player's card did not meet it. It is played again."""

    @property
    def cards(self) -> list[int]:
        return [resolved.bids[YOU] for resolved in self.game.rounds]

    @property
    def set_round(self) -> SetRound | None:
        played = len(self.game.rounds)
        return SET_ROUNDS[played] if played < len(SET_ROUNDS) else None

    @property
    def their_card(self) -> int:
        """The cards so far fix it, so a bid that is sent twice is answered alike."""
        if self.set_round:
            return self.set_round.their_card(self.game)
        return Random(str(self.cards)).choice(self.game.hands[BOT])

    @property
    def hand(self) -> Sequence[int]:
        """The cards that may be played now."""
        return () if self.missed else self.game.hands[YOU]

    def play(self, card: int) -> "Tutorial":
        asked, theirs = self.set_round, self.their_card
        is_missed = asked and not asked.is_met(card, theirs, self.hand)
        return Tutorial(self.game.play_round((card, theirs)), asked if is_missed else None)
