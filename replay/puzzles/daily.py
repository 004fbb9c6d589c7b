"""The day's puzzles: positions in which a few cards are right and the rest clearly cost.

They ship in a book, with their answers, so every server sets the same ones and works nothing out.
"""

import gzip
import json
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypedDict

from matches.game.grades import Grade, Options
from matches.game.rules import Game
from matches.game.strategies.fixed import nearest
from matches.game.strategies.house import worth

BOOK = Path(__file__).with_name("book.jsonl.gz")
"""A line for each day, which holds a `StoredPuzzle` for each level."""
FIRST_DAY = date(2026, 12, 1)
DAYS = 1461
"""Before and after these four years the book repeats. Changing either would move stored picks."""
SEAT = 0


class Level(NamedTuple):
    difficulty: Literal["easy", "medium", "hard", "hardest"]
    cards: int
    clear_cost: float
    """The least that a wrong card costs."""
    is_obvious: bool
    """Whether the card that matches the size of the stake is right."""


LEVELS = (
    Level("easy", 3, 0.2, is_obvious=True),
    Level("easy", 4, 0.1, is_obvious=True),
    Level("medium", 4, 0.1, is_obvious=False),
    Level("hard", 5, 0.05, is_obvious=False),
    Level("hardest", 6, 0.04, is_obvious=False),
)
NUMBERS = range(1, len(LEVELS) + 1)


class StoredPuzzle(TypedDict):
    deck: list[int]
    bids: list[list[int]]
    """Of the rounds before the puzzle's."""
    grade: Grade


class Puzzle(NamedTuple):
    game: Game
    grade: Grade
    seat: int = SEAT

    @property
    def options(self) -> Options:
        return Options(self.game.hands[self.seat], self.grade)

    @property
    def obvious_card(self) -> int:
        return obvious_card(self.game, self.seat)


def obvious_card(game: Game, seat: int = SEAT) -> int:
    return nearest(list(game.hands[seat]), worth(game.stake))


def puzzle_for(day: date, number: int) -> Puzzle:
    """Counted from 1."""
    stored: StoredPuzzle = json.loads(_lines()[(day - FIRST_DAY).days % DAYS])[number - 1]
    game = Game.deal(2, stored["deck"]).play_rounds(stored["bids"])
    return Puzzle(game, stored["grade"])


@cache
def _lines() -> list[bytes]:
    return gzip.decompress(BOOK.read_bytes()).splitlines()
