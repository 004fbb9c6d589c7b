"""A history as a CSV or JSON file, and all that is kept about an account, for its owner."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.http import HttpResponseBase
from django.urls import reverse

from lobby import downloads
from lobby.accounts.history import Entry, Profile, entries_in_batches
from lobby.accounts.models import User
from matches.game.rules import MAX_SEATS
from matches.identity.hooks import account_hooks
from matches.models import Match
from matches.records.snapshot import load_all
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


def personal_data(user: User) -> dict[str, Any]:
    """The long lists are iterators, and so are read only as they are sent."""
    data = {
        "account": {
            "username": user.username,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
        },
        **_play(Profile.of_player(user, user.pk)),
        "agents": (
            {
                "name": agent.name,
                "registered_at": agent.created_at,
                "keys": list(agent.keys.values("ending", "created_at", "revoked_at")),
                **_play(Profile.of_agent(agent, user.pk)),
            }
            for agent in user.agents.order_by("pk")
        ),
    }
    for hook in account_hooks():
        data |= hook.export(user)
    return data


def _play(profile: Profile) -> dict[str, Any]:
    rating = profile.rating()
    return {
        "rating": rating
        and {field: getattr(rating, field) for field in ("points", "mu", "sigma", "matches")},
        "matches": _matches(profile),
    }


def _matches(profile: Profile) -> Iterator[dict[str, Any]]:
    for played in entries_in_batches(profile, profile.all_seats()):
        snapshots = load_all(Match.objects.filter(code__in=[entry.code for entry in played]))
        for entry, record in zip(played, records(played), strict=True):
            # As a spectator sees it, since a sealed bid may be that of a bot which took over.
            found = snapshots.get(entry.code)
            rounds = found.state(None)["rounds"] if found else []
            yield record | {"bids": [resolved["bids"][entry.seat] for resolved in rounds]}
