"""A table is sent as regions that htmx swaps out of band, by socket and over HTTP alike."""

from typing import Any

from django.template.loader import render_to_string

from matches.display.live_table import LiveTable
from matches.display.surroundings import Surroundings
from matches.game.strategies import DEFAULT_STRATEGY, HARD_OR_PERFECT, difficulties_at
from matches.identity.names import MAX_NAME_LENGTH
from matches.identity.players import Identity
from matches.identity.viewers import Viewer
from matches.models import Seat
from matches.records.snapshot import Snapshot


def context_for(
    snapshot: Snapshot,
    seat: Seat | None,
    site_url: str,
    caller: Identity,
    is_suspended: bool = False,
) -> dict[str, Any]:
    match = snapshot.match
    return {
        "table": LiveTable(snapshot.state(seat)),
        "around": Surroundings(snapshot, seat, caller, is_suspended),
        "table_url": match.get_absolute_url(),
        "site_url": site_url,
        "signed_in": caller.user_id is not None,
        "auto_start": match.auto_start,
        "difficulties": difficulties_at(match.seat_count),
        "hard_or_perfect": HARD_OR_PERFECT,
        "default_strategy": DEFAULT_STRATEGY,
        "max_name_length": MAX_NAME_LENGTH,
    }


class Pushes:
    """One socket's messages. Each leaves out the regions that are as they were in the last."""

    def __init__(self, site_url: str, caller: Identity) -> None:
        self.viewer = Viewer(caller)
        self._site_url = site_url
        self._regions_sent: dict[str, int] = {}
        self._version_sent = 0

    def render(self, snapshot: Snapshot) -> str:
        seat = snapshot.seat_of(self.viewer.identity)
        context = context_for(snapshot, seat, self._site_url, *self.viewer)
        context["regions_sent"] = self._regions_sent
        # Half of all news is one sealed bid, and most regions need not be looked at for that.
        is_next = snapshot.version == self._version_sent + 1
        context["only_a_bid"] = is_next and snapshot.news == ["bid_placed"]
        self._version_sent = snapshot.version
        return render_to_string("matches/regions.html", context)


def render_audience(size: int) -> str:
    return render_to_string("matches/audience.html", {"audience": size})
