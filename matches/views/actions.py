"""What a person does at a table. htmx gets the table back, and a plain form a redirect."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from matches import services
from matches.forms import BidForm, BotForm, JoinForm, cleaned
from matches.identity import visitors
from matches.identity.challengers import spend_challenge
from matches.identity.players import Identity
from matches.records.snapshot import Snapshot, load
from matches.refusals import AlreadyStarted, BadToken, MatchOver, Refusal
from matches.runtime import limits
from matches.services import rematches
from matches.views.htmx import HtmxRequest
from matches.views.pages import table_context

Action = Callable[[HtmxRequest, str], HttpResponse]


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
    snapshot, _ = services.join(code, visitors.seat_request(request, name))
    response = _show(request, snapshot)
    visitors.remember_name(response, name)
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
    snapshot, _ = services.rematch(code, visitors.seat_request(request, seat.name))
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
