"""The slow part of a review. It is seeded by the match, so that it always comes out the same."""

from collections.abc import Sequence
from random import Random
from typing import NotRequired, TypedDict

from matches.game.rules import Game
from matches.game.state import State
from replay.playback import Playback
from replay.review.grades import Grade, Options


class Estimates(TypedDict):
    """At two seats they are exact."""

    chances: list[list[float]]
    """At the deal and after each round: a chance for each seat."""
    advice: list[list[int]]
    """For each round: a best card for each seat."""
    grades: list[list[Grade]]
    """For each round and seat."""
    outcomes: NotRequired[list[list[float]]]
    """Two seats, for each round: the chances with its bids shown and the next prize face down."""


def estimate(public: State) -> Estimates:
    games = Playback(public).games
    return _solved(games) if len(public["seats"]) == 2 else _sampled(games, Random(public["code"]))


# Both import late, so that the server's own process never loads NumPy.
def _solved(games: Sequence[Game]) -> Estimates:
    from replay.review import exact

    opened = list(zip(games[:-1], games[-1].rounds, strict=True))
    grades = [exact.grades_of(game) for game, _ in opened]
    outcomes = [exact.chances_in(game, resolved.bids) for game, resolved in opened]
    chances = [exact.chances_in(game) for game, _ in opened] + outcomes[-1:]
    advice = _advice(games, grades)
    return {"chances": chances, "advice": advice, "grades": grades, "outcomes": outcomes}


def _sampled(games: Sequence[Game], rng: Random) -> Estimates:
    import numpy as np

    from replay.review.sampled import chances_through, grade_of

    generator = np.random.default_rng(rng.getrandbits(64))
    chances = chances_through(games, rng)
    grades = [
        [grade_of(game, seat, chance in (0, 1), generator) for seat, chance in enumerate(before)]
        for game, before in zip(games[:-1], chances, strict=False)
    ]
    return {"chances": chances, "advice": _advice(games, grades), "grades": grades}


def _advice(games: Sequence[Game], grades: Sequence[Sequence[Grade]]) -> list[list[int]]:
    return [
        [Options(*each).best for each in zip(game.hands, by_seat, strict=True)]
        for game, by_seat in zip(games, grades, strict=False)
    ]
