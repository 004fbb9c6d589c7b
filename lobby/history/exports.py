"""A history as a CSV or JSON file."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponseBase
from django.urls import reverse

from lobby import downloads
from lobby.history.entries import Entry
from matches.game.rules import MAX_SEATS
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
