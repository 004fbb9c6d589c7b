"""The day's puzzles: positions in which a few cards are right and the rest clearly cost.

They depend on the date alone, so every server sets the same ones.
"""

from datetime import date
from random import Random
from typing import NamedTuple

from matches.game.rules import ROUNDS, Game, shuffled_deck
from matches.game.strategies.fixed import nearest
from matches.game.strategies.house import worth
from replay.review.grades import Grade, Options

SEAT = 0
LARGEST_POT = 4
LONGEST_LEAD = 9
SPREAD = 2.5
"""How far the bids that lead up to a puzzle stray from the stake's worth, in cards."""


class Level(NamedTuple):
    name: str
    cards: int
    clear_cost: float
    """The least that a wrong card costs."""
    is_obvious: bool
    """Whether the card that matches the size of the stake is right."""


LEVELS = (
    Level("Easy", 3, 0.2, is_obvious=True),
    Level("Easy", 4, 0.1, is_obvious=True),
    Level("Medium", 4, 0.1, is_obvious=False),
    Level("Hard", 5, 0.05, is_obvious=False),
    Level("Hardest", 6, 0.04, is_obvious=False),
)


class Puzzle(NamedTuple):
    game: Game
    grades: list[Grade]
    """Each seat's, in the open round."""
    seat: int = SEAT

    @property
    def options(self) -> Options:
        return Options(self.game.hands[self.seat], self.grades[self.seat])

    @property
    def their_options(self) -> Options:
        return Options(self.game.hands[1 - self.seat], self.grades[1 - self.seat])

    @property
    def obvious_card(self) -> int:
        return nearest(list(self.options.hand), worth(self.game.stake))


def puzzle_for(day: date, number: int) -> Puzzle:
    """Counted from 1. It plays plausible matches until one has a position that suits."""
    # Imported here so that the server's own process never loads NumPy.
    from replay.review.exact import grades_of

    level, rng = LEVELS[number - 1], Random(f"{day} {number}")
    while True:
        game = Game.deal(2, shuffled_deck(rng))
        for _ in range(ROUNDS - level.cards):
            aims = (rng.gauss(worth(game.stake), SPREAD) for _ in game.hands)
            game = game.play_round(list(map(nearest, map(list, game.hands), aims)))
        if _is_close(game) and _suits(puzzle := Puzzle(game, grades_of(game)), level):
            return puzzle


def _is_close(game: Game) -> bool:
    """A swollen pot or a long lead makes a dull puzzle."""
    lead = game.scores[0] - game.scores[1]
    return abs(game.pot) <= LARGEST_POT and abs(lead) <= LONGEST_LEAD and len(set(game.hands)) > 1


def _suits(puzzle: Puzzle, level: Level) -> bool:
    options = puzzle.options
    right = options.good
    return (
        len(right) <= level.cards // 2
        and all(options.mix[card] for card in right)
        and all(card in right or options.cost(card) >= level.clear_cost for card in options.hand)
        and (puzzle.obvious_card in right) == level.is_obvious
    )
