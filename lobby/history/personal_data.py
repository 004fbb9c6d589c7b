"""Everything that is kept about an account, for its owner to download."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import F, Q

from bidder.export import each_sale_of
from lobby.history import exports
from lobby.history.entries import entries_in_pieces
from lobby.history.profiles import Profile
from lobby.models import User
from lobby.tournaments.history import tournaments_of
from matches.models import Match, Move

Gather = Callable[[Iterable[Any]], Iterable[Any]]


def personal_data(user: User, gather: Gather = list) -> dict[str, Any]:
    """With `iter` to gather them, the long lists are read only as they are used."""
    return {
        "account": {
            "username": user.username,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
        },
        **_play(Profile.of_player(user, user.pk), gather),
        "agents": gather(
            {
                "name": agent.name,
                "registered_at": agent.created_at,
                "keys": list(agent.keys.values("ending", "created_at", "revoked_at")),
                **_play(Profile.of_agent(agent, user.pk), gather),
            }
            for agent in user.agents.order_by("pk")
        ),
        "puzzle_picks": list(user.puzzlepick_set.values("day", "number", "card", "is_right")),
        "tournaments": tournaments_of(user),
        "bidder_sales": gather(each_sale_of(user)),
    }


def _play(profile: Profile, gather: Gather) -> dict[str, Any]:
    rating = profile.rating()
    return {
        "rating": rating
        and {field: getattr(rating, field) for field in ("points", "mu", "sigma", "matches")},
        "matches": gather(_matches(profile)),
    }


def _matches(profile: Profile) -> Iterator[dict[str, Any]]:
    for played in entries_in_pieces(profile, profile.all_seats()):
        bids = _revealed_bids([entry.seat_id for entry in played])
        for entry, record in zip(played, exports.records(played), strict=True):
            yield record | {"bids": bids[entry.seat_id]}


def _revealed_bids(seat_ids: list[int]) -> dict[int, list[int]]:
    """By seat, in the order of the rounds. A sealed bid stays sealed: it may be a house bot's."""
    is_revealed = Q(seat__match__status=Match.Status.FINISHED) | Q(
        round__lt=F("seat__match__round")
    )
    moves = Move.objects.filter(is_revealed, seat__in=seat_ids)
    bids = defaultdict(list)
    for seat_id, card in moves.order_by("seat_id", "round").values_list("seat_id", "card"):
        bids[seat_id].append(card)
    return bids
