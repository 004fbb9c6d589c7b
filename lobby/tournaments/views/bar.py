"""What any page of the site says to somebody who is in a tournament: above all, where to go."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.overview import overview_of
from lobby.tournaments.views.visitors import Visitor

POLL_MS = 2_500
# However large the room, it asks at most 40 times a second.
POLL_MS_AN_ENTRANT = 25


def bar_context(request: HttpRequest, here: str, event_url: str) -> dict[str, Any]:
    """`here` is the path of the page in view. If that is a tournament's table, it has an
    `event_url`."""
    visitor = Visitor.of_request(request)
    entries = Entrant.objects.filter(visitor.caller.lookup(), removed=False)
    entered = Q(pk__in=entries.values("tournament"), settled_at=None)
    found = Tournament.objects.filter(entered | Q(code=event_url.rpartition("/")[2]))
    pages = [visitor.page(overview_of(each)) for each in found.order_by("-pk")]
    around = next((page for page in pages if page.url == event_url), None)
    # Its own page leads to the table by itself, and the projector is for everybody.
    pages = [page for page in pages if page.you and here not in (page.url, f"{page.url}/projector")]
    tables = {reverse("matches:table", args=[p.your_table]): p for p in pages if p.your_table}
    waiting = next((url for url in tables if url != here), None)
    return {
        "here": here,
        "around": around,
        "entries": pages,
        "poll_ms": max([POLL_MS, *(POLL_MS_AN_ENTRANT * len(p.overview.entrants) for p in pages)]),
        "is_at_own_table": here in tables,
        "waiting": waiting and {"url": waiting, "tournament": tables[waiting].tournament},
    }


@require_safe
@never_cache
def bar(request: HttpRequest) -> HttpResponse:
    here, event_url = (request.GET.get(name, "").replace("\0", "") for name in ("here", "event"))
    return render(request, "tournaments/bar_content.html", bar_context(request, here, event_url))
