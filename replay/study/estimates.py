"""The slow part of a review. It is seeded by the match, so that it always comes out the same."""

from random import Random
from typing import TypedDict

from matches.game.state import State
from matches.game.strategies import STRATEGIES
from replay.study.playback import Playback

ADVISER = STRATEGIES["master"]


class Estimates(TypedDict):
    chances: list[list[float]]
    """At the deal and after each round: a chance for each seat."""
    advice: list[list[int]]
    """For each round: the card that the adviser would play in each seat."""


def estimate(public: State) -> Estimates:
    # Imported here so that the server's own process never loads NumPy.
    from replay.study.chances import chances_through

    code, playback = public["code"], Playback(public)
    return {
        "chances": chances_through(playback.games, Random(code)),
        "advice": [
            [
                ADVISER.choose(playback.state(played, seat), Random(f"{code} {played} {seat}"))
                for seat in range(len(public["seats"]))
            ]
            for played in range(len(playback.rounds))
        ],
    }
