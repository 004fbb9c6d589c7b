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


class Pushes:
    """One socket's messages. Each leaves out the regions that are as they were in the last."""

    def __init__(self, site_url: str, caller: Caller) -> None:
        self._site_url = site_url
        self._caller = caller
        self._scene: int | None = None
        self._own_bid: int | None = None

    def render(self, snapshot: Snapshot) -> str:
        seat = snapshot.seat_of(self._caller)
        context = context_for(snapshot, seat, self._site_url, self._caller)
        table: TableDisplay = context["table"]
        scene = table.scene()
        context["same_scene"] = scene == self._scene
        context["same_hand"] = scene == self._scene and table.your_bid == self._own_bid
        self._scene, self._own_bid = scene, table.your_bid
        # With no request there is no CSRF token; the page's script sends its own.
        return render_to_string("matches/regions.html", context | {"csrf_token": "NOTPROVIDED"})


def render_audience(size: int) -> str:
    return render_to_string("matches/audience.html", {"audience": size})
