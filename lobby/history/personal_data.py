"""Everything that is kept about an account, for its owner to download."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Q

from bidder.export import sales_of
from lobby.history import exports
from lobby.history.entries import entries
from lobby.history.profiles import Profile
from lobby.models import User
from matches.models import Match, Move


def personal_data(user: User) -> dict[str, Any]:
    return {
        "account": {
            "username": user.username,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
        },
        **_play(Profile.of_player(user, user.pk)),
        "agents": [
            {
                "name": agent.name,
                "registered_at": agent.created_at,
                "keys": list(agent.keys.values("ending", "created_at", "revoked_at")),
                **_play(Profile.of_agent(agent, user.pk)),
            }
            for agent in user.agents.order_by("pk")
        ],
        "bidder_sales": sales_of(user),
    }


def _play(profile: Profile) -> dict[str, Any]:
    played = entries(profile, profile.all_seats())
    bids = _revealed_bids(profile)
    rating = profile.rating()
    return {
        "rating": rating
        and {field: getattr(rating, field) for field in ("points", "mu", "sigma", "matches")},
        "matches": [
            record | {"bids": bids[entry.seat_id]}
            for entry, record in zip(played, exports.records(played), strict=True)
        ],
    }


def _revealed_bids(profile: Profile) -> dict[int, list[int]]:
    """By seat, in the order of the rounds. A sealed bid stays sealed: it may be a house bot's."""
    is_revealed = Q(seat__match__status=Match.Status.FINISHED) | Q(
        round__lt=F("seat__match__round")
    )
    moves = Move.objects.filter(is_revealed, seat__in=profile.all_seats())
    bids = defaultdict(list)
    for seat_id, card in moves.order_by("seat_id", "round").values_list("seat_id", "card"):
        bids[seat_id].append(card)
    return bids
