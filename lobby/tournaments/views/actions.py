"""What a person does in a tournament. A live page is told the version to expect; a plain form is
sent back to where it was."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lobby.tournaments import forms
from lobby.tournaments.display import Page
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.refusals import NotOrganiser
from lobby.tournaments.services import entries, organising, rounds
from lobby.tournaments.views.visitors import control_cookie, page_of
from matches import services
from matches.forms import JoinForm, cleaned
from matches.identity import cookies, visitors
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent
from matches.refusals import AgentOffline, BadRequest, MatchOver, Refusal, RoundHasPassed
from matches.runtime import limits
from matches.views.htmx import HtmxRequest

Act = Callable[[HtmxRequest, Page], None]
View = Callable[[HtmxRequest, str], HttpResponse]


def action(act: Act) -> View:
    @require_POST
    @wraps(act)
    def view(request: HtmxRequest, code: str) -> HttpResponse:
        page = page_of(request, code)
        try:
            act(request, page)
        except Refusal as refusal:
            if request.htmx:
                context = {"refusal": refusal.message}
                return render(request, "matches/refusal.html", context, status=409)
            messages.error(request, refusal.message)
        if request.htmx:
            version = Tournament.objects.get(pk=page.tournament.pk).version
            return HttpResponse(status=204, headers={"Table-Version": version})
        return redirect(f"{page.url}/manage" if "managing" in request.POST else page.url)

    return view


def organisers_action(act: Act) -> View:
    @wraps(act)
    def if_organiser(request: HtmxRequest, page: Page) -> None:
        if not page.is_organiser:
            raise NotOrganiser
        act(request, page)

    return action(if_organiser)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    form = forms.NewTournamentForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "tournaments/new.html", {"form": form})
    limits.spend(organising.NEW_TOURNAMENTS, request.META["REMOTE_ADDR"])
    organiser = visitors.seat_request(request, "", form.cleaned_data["request_key"])
    return redirect(organising.create(organiser, form.cleaned_data["name"], form.options()))


@never_cache
def take_control(request: HttpRequest, code: str) -> HttpResponse:
    tournament = page_of(request, code).tournament
    token = request.POST.get("token", "").strip().rpartition("#")[2]
    if constant_time_compare(token, tournament.organiser_token):
        response = redirect(tournament)
        cookies.remember(response, control_cookie(tournament), token)
        return response
    context = {"tournament": tournament, "is_wrong": request.method == "POST"}
    return render(request, "tournaments/control.html", context)


@action
def join(request: HtmxRequest, page: Page) -> None:
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    name = cleaned(JoinForm(request.POST))["name"]
    entries.join(page.tournament.code, visitors.seat_request(request, name))


@action
def leave(request: HtmxRequest, page: Page) -> None:
    if page.you:
        entries.leave(page.you)


@action
def enter_agent(request: HtmxRequest, page: Page) -> None:
    """Or, with `withdraw`, have it sit out."""
    owned = Agent.objects.filter(owner=page.caller.user_id or 0)
    agent = owned.filter(name=request.POST.get("agent", "").replace("\0", "")).first()
    if agent is None:
        raise BadRequest("You can enter only an agent of your own. Are you still signed in?")
    player = SeatRequest.for_agent(agent)
    if "withdraw" in request.POST:
        if entrant := page.overview.entrant_of(player.caller):
            entries.leave(entrant)
    elif agent.is_online:
        entries.join(page.tournament.code, player)
    else:
        raise AgentOffline(agent.name)


@organisers_action
def next_round(request: HtmxRequest, page: Page) -> None:
    rounds.start_round(page.tournament.code, cleaned(forms.RoundForm(request.POST))["round"])


@organisers_action
def set_pause(request: HtmxRequest, page: Page) -> None:
    organising.amend(page.tournament.code, **cleaned(forms.PauseForm(request.POST)))


@organisers_action
def finish(request: HtmxRequest, page: Page) -> None:
    organising.finish(page.tournament.code)


@organisers_action
def hurry(request: HtmxRequest, page: Page) -> None:
    asked = cleaned(forms.HurryForm(request.POST))
    if asked["table"] in (table.code for table in page.overview.live_tables):
        with suppress(RoundHasPassed, MatchOver):
            services.play_turn_now(asked["table"], seen_round=asked["round"])


@organisers_action
def rename(request: HtmxRequest, page: Page) -> None:
    entries.rename(*_entrant_named_in(request, page))


@organisers_action
def remove(request: HtmxRequest, page: Page) -> None:
    entries.remove(_entrant_named_in(request, page)[0])


def _entrant_named_in(request: HttpRequest, page: Page) -> tuple[Entrant, str]:
    asked = cleaned(forms.EntrantForm(request.POST))
    if entrant := page.overview.entrants.get(asked["entrant"]):
        return entrant, asked["name"]
    raise BadRequest("That entrant is not in this tournament.")
