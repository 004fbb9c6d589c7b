"""A history as a CSV or JSON file, and all that is kept about an account, for its owner."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db.models import F, Q
from django.http import HttpResponseBase
from django.urls import reverse

from bidder.export import each_sale_of
from lobby import downloads
from lobby.accounts.history import Entry, Profile, entries_in_pieces
from lobby.accounts.models import User
from lobby.tournaments.display import tournaments_of
from matches.game.rules import MAX_SEATS
from matches.models import Match, Move
from matches.runtime import addresses

ENTRY_FIELDS = (
    *("code", "played_at", "seats", "seat", "name", "result", "place", "score"),
    *("listed", "rated", "rating", "rating_change"),
)
OPPONENT_FIELDS = ("name", "kind", "score")
CSV_HEADER = (
    *ENTRY_FIELDS,
    "replay",
    *(f"opponent_{n}_{field}" for n in range(1, MAX_SEATS) for field in OPPONENT_FIELDS),
)


Gather = Callable[[Iterable[Any]], Iterable[Any]]


def records(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    site_url = addresses.own_url()
    return [
        {field: getattr(entry, field) for field in ENTRY_FIELDS}
        | {
            "played_at": entry.played_at.isoformat(timespec="seconds"),
            "replay": site_url + reverse("replay:match", args=[entry.code]),
            "opponents": [
                {field: getattr(opponent, field) for field in OPPONENT_FIELDS}
                for opponent in entry.opponents
            ],
        }
        for entry in entries
    ]


def csv_file(title: str, matches: Iterable[dict[str, Any]]) -> HttpResponseBase:
    return downloads.csv_file(title, CSV_HEADER, map(_cells, matches))


def _cells(match: dict[str, Any]) -> list[object]:
    cells = [match[field] for field in (*ENTRY_FIELDS, "replay")]
    cells += [each[field] for each in match["opponents"] for field in OPPONENT_FIELDS]
    return cells + [None] * (len(CSV_HEADER) - len(cells))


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
        for entry, record in zip(played, records(played), strict=True):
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
