"""The slow part of a review. It is seeded by the match, so that it always comes out the same."""

from collections.abc import Sequence
from random import Random
from typing import NotRequired, TypedDict

from matches.game.grades import Grade
from matches.game.playback import Playback
from matches.game.rules import Game
from matches.game.state import State
from replay.review.reasons import Reason


class Estimates(TypedDict):
    """At two seats they are exact."""

    grades: list[list[Grade]]
    """For each round and seat."""
    closing: list[float]
    """Each seat's chance after the last round."""
    reasons: NotRequired[list[list[Reason | None]]]
    """For each round and seat, if its bid was a mistake. Exact ones follow from the grades."""


def chances_in(estimates: Estimates) -> list[list[float]]:
    """Each seat's, as each round opens and after the last. A cost is measured from these."""
    opening = [[grade["value"] for grade in by_seat] for by_seat in estimates["grades"]]
    return [*opening, estimates["closing"]]


def estimate(public: State) -> Estimates:
    games = Playback(public).games
    return _solved(games) if len(public["seats"]) == 2 else _sampled(games, Random(public["code"]))


# Both import late, so that the server's own process never loads NumPy.
def _solved(games: Sequence[Game]) -> Estimates:
    from replay.review.exact import grades_through

    grades = grades_through(games[:-1])
    first, second = map(tuple.index, games[-2].hands, games[-1].rounds[-1].bids)
    results = [grade["results"] for grade in grades[-1]]
    return {"grades": grades, "closing": [results[0][first][second], results[1][second][first]]}


def _sampled(games: Sequence[Game], rng: Random) -> Estimates:
    import numpy as np

    from replay.review.sampled import Sample, closing_chances

    generator = np.random.default_rng(rng.getrandbits(64))
    grades, reasons = [], []
    for game, resolved in zip(games, games[-1].rounds, strict=False):
        seats = range(len(game.hands))
        if game.rounds:
            samples = [Sample(game, seat, generator) for seat in seats]
        else:  # The seats are alike, and a difference would be the luck of the sample.
            samples = [Sample(game, 0, generator)] * len(seats)
        grades.append([sample.grade for sample in samples])
        reasons.append(list(map(Sample.reason_against, samples, resolved.bids, seats)))
    return {"grades": grades, "closing": closing_chances(games[-1], generator), "reasons": reasons}
