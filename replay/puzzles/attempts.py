"""Playing on from a round of a match that is over, with bots in the other seats."""

from random import Random
from typing import NamedTuple

from matches.game.grades import Grade
from matches.game.playback import Playback, view_of
from matches.game.rules import Game
from matches.game.strategies import STRATEGIES


class Attempt(NamedTuple):
    """All that there is to it. It travels in the page's address, and is stored nowhere."""

    code: str
    seat: int
    first_round: int
    seed: int
    bids: tuple[tuple[int, ...], ...] = ()
    """Every seat's, for each round played since."""
    sealed: int | None = None
    """The player's card, while the bots are still thinking."""

    def game(self, playback: Playback) -> Game:
        """The later prizes are shuffled anew, since the player has seen their real order."""
        game = playback.games[self.first_round - 1]
        seen, later = game.deck[: self.first_round], sorted(game.deck[self.first_round :])
        Random(self.seed).shuffle(later)
        game = game._replace(deck=(*seen, *later))
        for bids in self.bids:
            game = game.play_round(bids)
        return game


class Reply(NamedTuple):
    bids: dict[int, int]
    """By seat: the bots' cards."""
    grade: Grade | None
    """The player's, at two seats."""


def strategy_for(game: Game) -> str:
    return "perfect" if len(game.hands) == 2 else "master"


def reply_to(game: Game, seat: int, seed: int) -> Reply:
    """The seed fixes the bots' cards, so a bid that is sent twice is answered alike."""
    # Imported here so that the server's own process never loads NumPy.
    from replay.review.exact import grade_of

    choose = STRATEGIES[strategy_for(game)].choose
    bids = {
        bot: choose(view_of(game, bot), Random(f"{seed} {game.round} {bot}"))
        for bot in range(len(game.hands))
        if bot != seat
    }
    return Reply(bids, grade_of(game, seat) if len(game.hands) == 2 else None)
