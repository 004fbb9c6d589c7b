"""The table in a browser. Looking never takes a seat, since chat apps fetch the links in them."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from matches import services
from matches.display import fragments
from matches.forms import BidForm, BotForm, JoinForm, cleaned
from matches.htmx import HtmxRequest, reload_old_pages
from matches.identity import browsers
from matches.identity.browsers import Viewer
from matches.identity.players import Identity
from matches.live import audience
from matches.models import Agent
from matches.records.snapshot import Snapshot, load
from matches.refusals import AlreadyStarted, BadToken, MatchOver, Refusal
from matches.runtime import addresses, limits
from matches.runtime.database import OUTAGES
from matches.services import rematches
from matches.services.challenges import spend_challenge

AGENTS_OFFERED = 100


Action = Callable[[HtmxRequest, str], HttpResponse]


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    snapshot = load(code)
    if request.path != snapshot.match.get_absolute_url():
        return redirect(snapshot.match)
    context = table_context(request, snapshot) | _audience_context(snapshot)
    context["usual_name"] = browsers.usual_name(request)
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


def action(view: Action) -> Action:
    """Shows a refusal on the table, as it now stands."""

    @require_POST
    @wraps(view)
    def showing_refusals(request: HtmxRequest, code: str) -> HttpResponse:
        try:
            return view(request, code)
        except Refusal as refusal:
            return _show(request, load(code), refusal.message)

    return showing_refusals


@action
def join(request: HtmxRequest, code: str) -> HttpResponse:
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    name = cleaned(JoinForm(request.POST))["name"]
    snapshot, _ = services.join(code, browsers.seat_request(request, name))
    response = _show(request, snapshot)
    browsers.remember_name(response, name)
    return response


@action
def add_bot(request: HtmxRequest, code: str) -> HttpResponse:
    strategy = cleaned(BotForm(request.POST))["strategy"]
    caller, request_key = Identity.of_request(request), request.POST.get("request_key", "")
    return _show(request, services.add_bot(code, caller, strategy, request_key))


@action
def add_agent(request: HtmxRequest, code: str) -> HttpResponse:
    caller, name = Identity.of_request(request), request.POST.get("agent", "")
    spend_challenge(caller, request.META["REMOTE_ADDR"], name)
    return _show(request, services.add_agent(code, caller, name))


@action
def remove_seat(request: HtmxRequest, code: str) -> HttpResponse:
    name = request.POST.get("name", "")
    return _show(request, services.remove_seat(code, Identity.of_request(request), name))


@action
def start(request: HtmxRequest, code: str) -> HttpResponse:
    strategy = cleaned(BotForm(request.POST))["strategy"]
    caller, fill = Identity.of_request(request), "fill" in request.POST
    with suppress(AlreadyStarted):
        if load(code).match.follows:
            rematches.start_without_the_rest(code, caller)
        else:
            services.start(code, caller, fill=fill, strategy=strategy)
    return _show(request, load(code))


@action
def leave(request: HtmxRequest, code: str) -> HttpResponse:
    # Whoever has no seat, or none in play, has left already.
    with suppress(BadToken, MatchOver):
        services.leave(code, Identity.of_request(request))
    return _go_to(request, load(code).match.event_url or "/")


@action
def bid(request: HtmxRequest, code: str) -> HttpResponse:
    caller, form = Identity.of_request(request), BidForm(request.POST)
    if not form.is_valid():
        services.come_back(code, caller)
    chosen = cleaned(form)
    snapshot = services.place_bid(code, caller, chosen["round"], chosen["card"])
    if "has_socket" in request.POST:
        # The table is on its way by push. The page asks for it if this version does not come.
        return HttpResponse(status=204, headers={"Table-Version": snapshot.match.version})
    return _show(request, snapshot)


@action
def come_back(request: HtmxRequest, code: str) -> HttpResponse:
    return _show(request, services.come_back(code, Identity.of_request(request)))


@action
def rematch(request: HtmxRequest, code: str) -> HttpResponse:
    limits.spend(limits.NEW_TABLES, request.META["REMOTE_ADDR"])
    seat = load(code).require_seat(Identity.of_request(request))
    snapshot, _ = services.rematch(code, browsers.seat_request(request, seat.name))
    return _go_to(request, snapshot.match.get_absolute_url())


def _show(request: HtmxRequest, snapshot: Snapshot, refusal: str = "") -> HttpResponse:
    if request.htmx:
        context = table_context(request, snapshot) | {"refusal": refusal}
        return render(request, "matches/answer.html", context, status=409 if refusal else 200)
    if refusal:
        messages.error(request, refusal)
    return redirect(snapshot.match)


def _go_to(request: HtmxRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
