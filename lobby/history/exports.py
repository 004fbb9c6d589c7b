"""A history as a CSV or JSON file."""

import csv
import re
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.http import content_disposition_header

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
# What a spreadsheet would run as a formula, with the full-width signs, or turn into a number.
NOT_TAKEN_FOR_TEXT = re.compile(r"[=+\-@\uff1d\uff0b\uff0d\uff20]|\d[\d .,:/%eE+-]*$")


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


def json_file(title: str, content: dict[str, Any]) -> HttpResponse:
    response = JsonResponse(content, json_dumps_params={"ensure_ascii": False})
    return _as_download(response, f"{title}.json")


def csv_file(title: str, matches: Iterable[dict[str, Any]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    # Without a byte-order mark, Excel garbles every name that is not ASCII.
    response.write("\ufeff")
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(CSV_HEADER)
    for match in matches:
        cells = [match[field] for field in (*ENTRY_FIELDS, "replay")]
        cells += [each[field] for each in match["opponents"] for field in OPPONENT_FIELDS]
        cells += [None] * (len(CSV_HEADER) - len(cells))
        writer.writerow(map(_keep_as_text, cells))
    return _as_download(response, f"{title}.csv")


def _keep_as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and NOT_TAKEN_FOR_TEXT.match(cell) else cell


def _as_download(response: HttpResponse, filename: str) -> HttpResponse:
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
