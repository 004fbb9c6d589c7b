"""What one result does to the ratings at a table. Nothing here touches the database."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from lobby.models import Rating, RatingChange
from lobby.models.rating import FIRST_MU, FIRST_SIGMA

MODEL = PlackettLuce(mu=FIRST_MU, sigma=FIRST_SIGMA)
INSTANT = timedelta(microseconds=1)
RATING_FIELDS = ("mu", "sigma", "matches", "rated_at")
CHANGE_FIELDS = ("rating_id", "number", "mu_before", "mu", "rated_at")


class Result(NamedTuple):
    seat_id: int
    place: int
    rating: Rating | None
    """None for a sitter who has been deleted, and is taken for a newcomer."""


def rate(results: Sequence[Result], ended_at: datetime) -> list[RatingChange]:
    """Update the ratings in memory, and return their unsaved changes.

    Bots of one strategy each play with its rating, which then moves by their average.
    """
    before = [result.rating or Rating() for result in results]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = [team[0] for team in MODEL.rate(teams, ranks=[result.place for result in results])]

    # Matches that end together may be rated in either order. This records which, for a rebuild.
    rated_at = max([ended_at, *(each.rated_at + INSTANT for each in before if each.rated_at)])

    changes = []
    for rating in dict.fromkeys(result.rating for result in results if result.rating):
        seats = [number for number, result in enumerate(results) if result.rating == rating]
        mu_before = rating.mu
        rating.mu = fmean(after[seat].mu for seat in seats)
        rating.sigma = fmean(after[seat].sigma for seat in seats)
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
            )
            for seat in seats
        ]
    return changes
