"""Rating a match in the transaction of its last bid."""

from typing import Any, cast

from django.db.models import Q

from lobby.ratings import skill
from lobby.ratings.models import Rating, RatingChange, holder_of_rating, holder_of_seat
from matches.identity.players import Identity
from matches.models import Match
from matches.records.snapshot import Snapshot


def rate_match(snapshot: Snapshot, **kwargs: Any) -> None:
    match = snapshot.match
    if not (match.rated and match.ended_at and match.status == Match.Status.FINISHED):
        return
    holders = {
        seat: holder_of_seat(seat.user_id, seat.agent_id, seat.strategy, seat.bot_from_round)
        for seat in snapshot.seats
    }
    ratings = _locked_ratings({holder for holder in holders.values() if holder})
    results = [
        skill.Result(seat.pk, cast(int, seat.place), ratings[holder] if holder else None)
        for seat, holder in holders.items()
    ]
    RatingChange.objects.bulk_create(skill.rate(results, match.ended_at))
    for rating in ratings.values():
        rating.save(update_fields=skill.RATING_FIELDS)


def _locked_ratings(holders: set[Identity]) -> dict[Identity, Rating]:
    """Rows are made, then locked, each in a fixed order, so that two finishes cannot deadlock."""
    if not holders:
        return {}
    newcomers = [Rating(**holder.columns()) for holder in sorted(holders, key=repr)]
    Rating.objects.bulk_create(newcomers, ignore_conflicts=True)
    theirs = Rating.objects.filter(Q(*map(Identity.lookup, holders), _connector=Q.OR))
    locked = theirs.order_by("pk").select_for_update(no_key=True)
    return {holder_of_rating(each): each for each in locked}
