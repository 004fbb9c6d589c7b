"""Rating a match in the transaction of its last bid."""

from typing import Any, cast

from django.db.models import Q

from lobby.ratings import skill
from lobby.ratings.models import Rating, RatingChange, owner_of_rating, owner_of_seat
from matches.identity.players import Identity
from matches.models import Match
from matches.records.snapshot import Snapshot


def rate_match(snapshot: Snapshot, **kwargs: Any) -> None:
    match = snapshot.match
    if not (match.rated and match.ended_at and match.status == Match.Status.FINISHED):
        return
    owners = {
        seat: owner_of_seat(seat.user_id, seat.agent_id, seat.strategy, seat.bot_from_round)
        for seat in snapshot.seats
    }
    ratings = _locked_ratings({owner for owner in owners.values() if owner})
    results = [
        skill.Result(seat.pk, cast(int, seat.place), ratings[owner] if owner else None)
        for seat, owner in owners.items()
    ]
    RatingChange.objects.bulk_create(skill.rate(results, match.ended_at))
    for rating in ratings.values():
        rating.save(update_fields=skill.RATING_FIELDS)


def _locked_ratings(owners: set[Identity]) -> dict[Identity, Rating]:
    """Rows are made, then locked, each in a fixed order, so that two finishes cannot deadlock."""
    if not owners:
        return {}
    newcomers = [Rating(**owner.columns()) for owner in sorted(owners, key=repr)]
    Rating.objects.bulk_create(newcomers, ignore_conflicts=True)
    theirs = Rating.objects.filter(Q(*map(Identity.lookup, owners), _connector=Q.OR))
    locked = theirs.order_by("pk").select_for_update(no_key=True)
    return {owner_of_rating(each): each for each in locked}
