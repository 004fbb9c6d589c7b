"""A table is sent as regions that htmx swaps out of band, by socket and over HTTP alike."""

from typing import Any

from django.template.loader import render_to_string

from matches.callers import Caller
from matches.display.table import TableDisplay
from matches.game.strategies import DEFAULT_STRATEGY, DIFFICULTIES
from matches.models import Seat
from matches.names import MAX_NAME_LENGTH
from matches.snapshot import Snapshot


def context_for(
    snapshot: Snapshot, seat: Seat | None, site_url: str, caller: Caller
) -> dict[str, Any]:
    match = snapshot.match
    return {
        "table": TableDisplay(snapshot.state(seat)),
        "table_url": match.get_absolute_url(),
        "site_url": site_url,
        "signed_in": caller.user_id is not None,
        "auto_start": match.auto_start,
        "difficulties": DIFFICULTIES,
        "default_strategy": DEFAULT_STRATEGY,
        "max_name_length": MAX_NAME_LENGTH,
    }


def render_push(snapshot: Snapshot, seat: Seat | None, site_url: str, caller: Caller) -> str:
    context = context_for(snapshot, seat, site_url, caller)
    # With no request there is no CSRF token; the page's script sends its own.
    return render_to_string("matches/regions.html", context | {"csrf_token": "NOTPROVIDED"})


def render_audience(size: int) -> str:
    return render_to_string("matches/audience.html", {"audience": size})
