"""The table in a browser. Looking never takes a seat, since chat apps fetch the links in them."""

from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from matches import services
from matches.display import fragments
from matches.forms import BidForm, BotForm, JoinForm, LetBackInForm, RemoveForm, cleaned
from matches.htmx import HtmxRequest, LivePage, expect_version, go_to, reload_old_pages
from matches.identity import browsers
from matches.identity.hidden_names import hidden_from
from matches.identity.players import Identity
from matches.identity.subjects import Subject
from matches.live import audience
from matches.models import Agent
from matches.records.snapshot import Snapshot, load, require_code
from matches.refusals import AlreadyStarted, BadToken, MatchOver
from matches.reporting import Company, reporting_page
from matches.runtime import addresses, limits
from matches.runtime.database import OUTAGES
from matches.services import door, rematches
from matches.services.challenges import spend_challenge

AGENTS_OFFERED = 1_000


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
    identity = Identity.of_request(request)
    if "polling" in request.GET and not snapshot.seat_of(identity):
        with suppress(*OUTAGES):
            audience.count_poller(snapshot.match.code, identity.guest_digest or "")
    context = table_context(request, snapshot) | _audience_context(snapshot)
    return render(request, "matches/table.html#poll", context)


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
    offered = [agent for agent in agents if agent.name not in hidden_from(request)]
    context = {"agents": offered, "code": snapshot.match.code}
    return render(request, "matches/waiting.html#agent_picker", context)


@require_safe
@never_cache
def door_panel(request: HttpRequest, code: str) -> HttpResponse:
    """A fragment for the host's waiting room."""
    return _door_panel(request, code)


def _door_panel(request: HttpRequest, code: str) -> HttpResponse:
    snapshot = load(code)
    if not snapshot.is_hosted_by(Identity.of_request(request)):
        return HttpResponse(status=204)
    context = {
        "match": snapshot.match,
        "removals": snapshot.match.removals.order_by("pk"),
        "is_answer": request.method == "POST",
    }
    return render(request, "matches/door.html#panel", context)


@reporting_page
def report(request: HttpRequest, code: str) -> Company:
    snapshot = load(code)
    match, seats = snapshot.match, [*snapshot.seats, *snapshot.yet_to_accept()]
    subjects = {f"seat-{seat.pk}": Subject.of_seat(seat) for seat in seats}
    if snapshot.seat_of(Identity.of_request(request)):
        gone = (
            ("removed", pgettext("from a table", "Removed"), match.removals.all()),
            ("left", pgettext("a table", "Left"), match.leavers.all()),
        )
        for how, note, rows in gone:
            for each in rows.exclude(name__in=[seat.name for seat in seats]).order_by("pk"):
                who = Identity(each.their_user_id, guest_digest=each.their_guest_digest)
                subjects[f"{how}-{each.pk}"] = Subject(each.name, who, match, note=note)
    return Company(subjects, match.get_absolute_url())


def table_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    identity, site_url = Identity.of_request(request), addresses.site_url(request)
    is_suspended, hidden = browsers.is_suspended(request), hidden_from(request)
    return fragments.context_for(snapshot, site_url, identity, is_suspended, hidden)


def _audience_context(snapshot: Snapshot) -> dict[str, Any]:
    code = snapshot.match.code
    return {"audience": audience.sizes(code).get(code, 0)}


def _as_it_stands(request: HttpRequest, code: str, refusal: str) -> HttpResponse:
    context = table_context(request, load(code)) | {"refusal": refusal}
    return render(request, "matches/table.html#answer", context, status=409 if refusal else 200)


TABLE = LivePage(
    find=lambda _, typed: require_code(typed),
    show=_as_it_stands,
    url=lambda _, code: load(code).match.get_absolute_url(),
)


@TABLE.action
def join(request: HtmxRequest, code: str) -> HttpResponse:
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    name = cleaned(JoinForm(request.POST))["name"]
    services.join(code, browsers.seat_request(request, name))
    response = TABLE.answer(request, code)
    browsers.remember_name(response, name)
    return response


@TABLE.action
def add_bot(request: HtmxRequest, code: str) -> None:
    strategy = cleaned(BotForm(request.POST))["strategy"]
    identity, request_key = Identity.of_request(request), request.POST.get("request_key", "")
    services.add_bot(code, identity, strategy, request_key)


@TABLE.action
def add_agent(request: HtmxRequest, code: str) -> None:
    identity, name = Identity.of_request(request), request.POST.get("agent", "")
    spend_challenge(identity, request.META["REMOTE_ADDR"], name)
    services.add_agent(code, identity, name)


@TABLE.action
def remove_seat(request: HtmxRequest, code: str) -> None:
    seat_id = cleaned(RemoveForm(request.POST))["seat"]
    name = next((seat.name for seat in load(code).seats if seat.pk == seat_id), "")
    services.remove_seat(code, Identity.of_request(request), name)


@TABLE.action
def set_door(request: HtmxRequest, code: str) -> HttpResponse | None:
    door.set_door(code, Identity.of_request(request), closed="closed" in request.POST)
    return _door_panel(request, code) if request.htmx else None


@TABLE.action
def let_back_in(request: HtmxRequest, code: str) -> HttpResponse | None:
    removal_id = cleaned(LetBackInForm(request.POST))["removal"]
    door.let_back_in(code, Identity.of_request(request), removal_id)
    return _door_panel(request, code) if request.htmx else None


@TABLE.action
def start(request: HtmxRequest, code: str) -> None:
    strategy = cleaned(BotForm(request.POST))["strategy"]
    identity, fill = Identity.of_request(request), "fill" in request.POST
    with suppress(AlreadyStarted):
        if load(code).match.follows:
            rematches.start_without_the_rest(code, identity)
        else:
            services.start(code, identity, fill=fill, strategy=strategy)


@TABLE.action
def leave(request: HtmxRequest, code: str) -> HttpResponse:
    # Whoever has no seat, or none in play, has left already.
    with suppress(BadToken, MatchOver):
        services.leave(code, Identity.of_request(request))
    return go_to(request, load(code).match.parent_url or reverse(settings.TABLE_LINKS["home"]))


@TABLE.action
def bid(request: HtmxRequest, code: str) -> HttpResponse | None:
    identity, form = Identity.of_request(request), BidForm(request.POST)
    if not form.is_valid():
        services.come_back(code, identity)
    chosen = cleaned(form)
    snapshot = services.place_bid(code, identity, chosen["round"], chosen["card"])
    return expect_version(snapshot.version) if "has_socket" in request.POST else None


@TABLE.action
def come_back(request: HtmxRequest, code: str) -> None:
    services.come_back(code, Identity.of_request(request))


@TABLE.action
def rematch(request: HtmxRequest, code: str) -> HttpResponse:
    limits.spend(limits.NEW_TABLES, request.META["REMOTE_ADDR"])
    seat = load(code).require_seat(Identity.of_request(request))
    snapshot, _ = services.rematch(code, browsers.seat_request(request, seat.name))
    return go_to(request, snapshot.match.get_absolute_url())
