"""What one result does to the ratings at a table. Nothing here touches the database."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull, PlackettLuce

from lobby.ratings.models import FIRST_MU, FIRST_SIGMA, Rating, RatingChange, mu_of

# From the bots' games against each other: python -m benchmarks.ladder anchors
ANCHORS = {
    "random": 1225,
    "rank-match": 1440,
    "counter": 1485,
    "house": 1500,
    "perfect": 1560,  # Nobody beats it in the long run, but it preys on nobody either.
    "master": 1705,
}
STRONGEST = ANCHORS["master"]
ABOVE_WEAKER_BOTS = 100
ABOVE_A_PLAYER = 300
BELOW_STRONGEST = 300


# Each pair of seats is a game. Plackett-Luce, the first method, favoured all but the last place.
MODEL = BradleyTerryFull(mu=FIRST_MU, sigma=FIRST_SIGMA)
FIRST_MODEL = PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)
ANCHOR_SIGMA = 0.5
INSTANT = timedelta(microseconds=1)
RATING_FIELDS = ("mu", "sigma", "matches", "rated_at")
CHANGE_FIELDS = ("rating_id", "number", "mu_before", "mu", "rated_at", "method")

Skill = tuple[float, float]


def anchor(strategy: str) -> int:
    """A strategy that is yet to be measured is taken for Moth."""
    return ANCHORS.get(strategy, ANCHORS["house"])


def floor(strategy: str | None) -> float:
    """The least that losing to this opponent can lower a rating to.

    Owl beats a predictable player nearly always, however well it does against others.
    """
    return STRONGEST - BELOW_STRONGEST if strategy and anchor(strategy) >= STRONGEST else -math.inf


def ceiling(own: float, beaten: float, strategy: str | None) -> float:
    """The most that beating this opponent can raise a rating to. All are in points.

    A predictable bot and an obliging friend can be beaten every time by a player of any strength.
    So only beating Owl takes anybody past it, and beyond it a player's rating is the limit.
    """
    if strategy:
        return math.inf if anchor(strategy) >= STRONGEST else ANCHORS["house"] + ABOVE_WEAKER_BOTS
    return beaten if own > STRONGEST else min(beaten + ABOVE_A_PLAYER, STRONGEST - 1)


class Result(NamedTuple):
    seat_id: int
    place: int
    rating: Rating | None
    """None for a player who has been deleted, and is taken for a newcomer."""


def rate(
    results: Sequence[Result], ended_at: datetime, method: int = RatingChange.Method.ANCHORED
) -> list[RatingChange]:
    """Update the ratings in memory, and return their unsaved changes.

    A rebuild names the method that each match was first rated by, so that no history is rewritten.
    """
    before = [result.rating or Rating() for result in results]
    places = [result.place for result in results]
    is_anchored = method == RatingChange.Method.ANCHORED
    after = _anchored(before, places) if is_anchored else _judge(FIRST_MODEL, before, places)

    # Matches that end together may be rated in either order. This records which, for a rebuild.
    rated_at = max([ended_at, *(each.rated_at + INSTANT for each in before if each.rated_at)])

    changes = []
    for rating in dict.fromkeys(result.rating for result in results if result.rating):
        seats = [number for number, result in enumerate(results) if result.rating == rating]
        mu_before = rating.mu
        rating.mu = fmean(after[seat][0] for seat in seats)
        rating.sigma = fmean(after[seat][1] for seat in seats)
        rating.matches += 1
        rating.rated_at = rated_at
        changes += [
            RatingChange(
                seat_id=results[seat].seat_id,
                rating_id=rating.pk,
                number=rating.matches,
                mu_before=mu_before,
                mu=rating.mu,
                rated_at=rated_at,
                method=method,
            )
            for seat in seats
        ]
    return changes


def fix_at_anchor(rating: Rating) -> None:
    if rating.strategy:
        rating.mu, rating.sigma = mu_of(anchor(rating.strategy)), ANCHOR_SIGMA


def _anchored(ratings: Sequence[Rating], places: Sequence[int]) -> list[Skill]:
    for rating in ratings:
        fix_at_anchor(rating)
    skills = []
    for seat, (mu, sigma) in enumerate(_judge(MODEL, ratings, places)):
        own = ratings[seat]
        others = [(places[n], other) for n, other in enumerate(ratings) if n != seat]
        beaten = [other for place, other in others if place >= places[seat]]
        lost_to = [other for place, other in others if place <= places[seat]]
        highest = [mu_of(ceiling(own.points, each.points, each.strategy)) for each in beaten]
        lowest = [mu_of(floor(each.strategy)) for each in lost_to]
        mu = min(max(mu, min([own.mu, *lowest])), max([own.mu, *highest]))
        skills.append((own.mu, own.sigma) if own.strategy else (mu, sigma))
    return skills


def _judge(model: Any, ratings: Sequence[Rating], places: Sequence[int]) -> list[Skill]:
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    return [(team[0].mu, team[0].sigma) for team in model.rate(teams, ranks=list(places))]
