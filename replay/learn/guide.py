"""The guide to playing well: positions to try. A test puts all that it says to the solver."""

from typing import NamedTuple

from matches.game.rules import Game


class Position(NamedTuple):
    """The reader has the first seat."""

    name: str
    """Of its words, in `replay/learn/advice.html`."""
    deck: tuple[int, ...]
    bids: tuple[tuple[int, int], ...]
    good: tuple[int, ...]

    @property
    def game(self) -> Game:
        return Game.deal(2, self.deck).play_rounds(self.bids)


POSITIONS = (
    Position("worth", deck=(1, 5, -2, 8, 3, 7, -1, 2, 6, -3, 4), bids=(), good=(2, 3, 4, 5)),
    Position(
        "save",
        deck=(1, 4, 7, -2, -3, 5, -1, 6, 2, 8, 3),
        bids=((2, 5), (3, 8), (10, 11), (8, 2), (5, 4), (4, 3), (1, 1), (9, 7)),
        good=(6, 7),
    ),
    Position(
        "storm",
        deck=(7, 4, 6, 8, 3, -1, 5, -2, -3, 2, 1),
        bids=((6, 3), (10, 6), (9, 11), (4, 9), (5, 2), (3, 4), (7, 7), (8, 1)),
        good=(11,),
    ),
    Position(
        "tie",
        deck=(5, -3, 2, -1, -2, 1, 6, 7, 8, 3, 4),
        bids=((6, 8), (4, 6), (3, 10), (5, 4), (1, 3), (2, 5), (10, 9), (9, 7)),
        good=(11,),
    ),
    Position(
        "mix",
        deck=(5, -3, -2, 3, 1, 2, -1, 4, 6, 7, 8),
        bids=((9, 10), (3, 5), (1, 2), (4, 4), (6, 9), (5, 6), (2, 1), (10, 8), (8, 7)),
        good=(7, 11),
    ),
)
