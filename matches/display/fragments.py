"""A table is sent as regions that htmx swaps out of band, by socket and over HTTP alike."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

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


class Shown(NamedTuple):
    """What decides which regions a socket's next message needs."""

    scene: int
    own_bid: int | None


class Pushes:
    """One socket's messages. Each leaves out the regions that are as they were in the last."""

    def __init__(self, site_url: str, caller: Caller) -> None:
        self._site_url = site_url
        self._caller = caller
        self._last: Shown | None = None

    def render(self, snapshot: Snapshot) -> str:
        seat, last = snapshot.seat_of(self._caller), self._last
        # A first push may come long after the change, when the clock reads differently.
        if seat or last is None:
            html, self._last = self._render(snapshot, seat)
        else:
            pushes = _for_spectators(snapshot.match.code, snapshot.match.version)
            alike = last, self._site_url, self._caller.user_id is None
            if alike not in pushes:
                pushes[alike] = self._render(snapshot, None)
            html, self._last = pushes[alike]
        return html

    def _render(self, snapshot: Snapshot, seat: Seat | None) -> tuple[str, Shown]:
        context = context_for(snapshot, seat, self._site_url, self._caller)
        table: TableDisplay = context["table"]
        shown = Shown(table.scene(), table.your_bid)
        context |= {
            "same_scene": self._last and self._last.scene == shown.scene,
            "same_hand": self._last == shown,
            "rendered_for_others": _parts_alike(table.code, snapshot.match.version),
            # With no request there is no CSRF token; the page's script sends its own.
            "csrf_token": "NOTPROVIDED",
        }
        return render_to_string("matches/regions.html", context), shown


# A change goes to all its sockets in one turn of the event loop, so a few entries are enough.
@lru_cache(maxsize=32)
def _for_spectators(code: str, version: int) -> dict[Hashable, tuple[str, Shown]]:
    return {}


@lru_cache(maxsize=32)
def _parts_alike(code: str, version: int) -> dict[Hashable, str]:
    return {}


def render_audience(size: int) -> str:
    return render_to_string("matches/audience.html", {"audience": size})
