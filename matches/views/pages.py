"""Looking at a table. Looking never takes a seat, since chat apps fetch the links in them."""

from contextlib import suppress
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from matches.display import fragments
from matches.identity import visitors
from matches.identity.players import Identity
from matches.identity.viewers import Viewer
from matches.live import audience
from matches.models import Agent
from matches.records.snapshot import Snapshot, load
from matches.runtime import addresses
from matches.runtime.database import OUTAGES
from matches.views.upgrades import reload_old_pages

AGENTS_OFFERED = 100


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    snapshot = load(code)
    if request.path != snapshot.match.get_absolute_url():
        return redirect(snapshot.match)
    context = table_context(request, snapshot) | _audience_context(snapshot)
    context["usual_name"] = visitors.usual_name(request)
    return render(request, "matches/table.html", context)


@require_safe
@never_cache
@reload_old_pages
def regions(request: HttpRequest, code: str) -> HttpResponse:
    """What a page asks for when it may have missed a push, or has no socket at all."""
    snapshot = load(code)
    caller = Identity.of_request(request)
    if "polling" in request.GET and not snapshot.seat_of(caller):
        with suppress(*OUTAGES):
            audience.count_poller(snapshot.match.code, caller.guest_digest or "")
    context = table_context(request, snapshot) | _audience_context(snapshot)
    return render(request, "matches/poll.html", context)


@require_safe
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(addresses.site_url(request) + load(code).match.get_absolute_url())


def qr_code(link: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    qr = segno.make_qr(link, error="m")
    qr.save(response, kind="svg", dark="#241a3d", light="#fbf1dc", omitsize=True)  # type: ignore[arg-type]
    return response


@require_safe
@never_cache
def agent_picker(request: HttpRequest, code: str) -> HttpResponse:
    """A fragment for the waiting room, which a push cannot hold: it reads other rows."""
    snapshot = load(code)
    seated = [seat.agent_id for seat in snapshot.seats if seat.agent_id]
    agents = Agent.objects.online().exclude(pk__in=seated).order_by("name_key")[:AGENTS_OFFERED]
    context = {"agents": agents, "table_url": snapshot.match.get_absolute_url()}
    return render(request, "matches/waiting/agent_picker.html", context)


def table_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    viewer = Viewer.of_request(request)
    seat = snapshot.seat_of(viewer.identity)
    return fragments.context_for(snapshot, seat, addresses.site_url(request), *viewer)


def _audience_context(snapshot: Snapshot) -> dict[str, Any]:
    code = snapshot.match.code
    return {"audience": audience.sizes(code).get(code, 0)}
