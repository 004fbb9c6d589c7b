"""What a person does in a tournament. A live page is told the version to expect; a plain form is
sent back to where it was."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from lobby.tournaments import forms
from lobby.tournaments.display import Page
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.refusals import NoSuchEntrant, NotOrganiser
from lobby.tournaments.services import accounts, entries, organising, rounds
from lobby.tournaments.views.access import Visitor, end_control, give_control, page_of
from matches import services
from matches.forms import JoinForm, cleaned
from matches.htmx import HtmxRequest
from matches.identity import browsers
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent
from matches.refusals import AgentOffline, BadRequest, MatchOver, Refusal, RoundHasPassed
from matches.runtime import limits

Act = Callable[[HtmxRequest, Page], str | None]
"""It may return where to go."""
View = Callable[[HtmxRequest, str], HttpResponse]


def action(act: Act) -> View:
    @require_POST
    @wraps(act)
    def view(request: HtmxRequest, code: str) -> HttpResponse:
        page = page_of(request, code)
        try:
            if url := act(request, page):
                return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
        except Refusal as refusal:
            if request.htmx:
                context = {"refusal": refusal.message}
                return render(request, "matches/refusal.html", context, status=409)
            messages.error(request, refusal.message)
        if request.htmx:
            version = Tournament.objects.get(pk=page.tournament.pk).version
            return HttpResponse(status=204, headers={"Table-Version": version})
        is_managing = "managing" in request.POST and page.is_organiser
        return redirect(f"{page.url}/manage" if is_managing else page.url)

    return view


def organisers_action(act: Act) -> View:
    @wraps(act)
    def if_organiser(request: HtmxRequest, page: Page) -> str | None:
        if not page.is_organiser:
            raise NotOrganiser
        return act(request, page)

    return action(if_organiser)


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    form = forms.NewTournamentForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "own": Visitor.of_request(request).tournaments()}
        return render(request, "tournaments/new.html", context)
    limits.spend(organising.NEW_TOURNAMENTS, request.META["REMOTE_ADDR"])
    organiser = browsers.seat_request(request, "", form.cleaned_data["request_key"])
    return redirect(organising.create(organiser, form.cleaned_data["name"], form.options()))


@never_cache
def take_control(request: HttpRequest, code: str) -> HttpResponse:
    tournament = page_of(request, code).tournament
    token = request.POST.get("token", "").strip().rpartition("#")[2]
    if constant_time_compare(token, tournament.organiser_token):
        give_control(request, tournament)
        return redirect(tournament)
    context = {"tournament": tournament, "is_wrong": request.method == "POST"}
    return render(request, "tournaments/control.html", context)


@action
def give_up_control(request: HtmxRequest, page: Page) -> None:
    end_control(request, page.tournament)


@organisers_action
def replace_link(request: HtmxRequest, page: Page) -> None:
    asked = cleaned(forms.ReplaceLinkForm(request.POST))
    tournament = organising.replace_token(page.tournament.code, **asked)
    if not page.is_owner:
        give_control(request, tournament)
    messages.success(request, "There is a new link. Whoever used the old one is no organiser now.")


@organisers_action
def hand_over(request: HtmxRequest, page: Page) -> None:
    tournament, user_id = page.tournament, page.caller.user_id
    if not (user_id and page.is_owner):
        raise BadRequest("Sign in, on the device that made this tournament, to move it.")
    accounts.hand_over(tournament, page.caller.lasting())


@action
def join(request: HtmxRequest, page: Page) -> None:
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    name = cleaned(JoinForm(request.POST))["name"]
    entrant = entries.join(page.tournament.code, browsers.seat_request(request, name))
    if page.you:
        entries.return_to_match(entrant)


@action
def leave(request: HtmxRequest, page: Page) -> None:
    if page.you:
        entries.leave(page.you)


@action
def play_the_bot(request: HtmxRequest, page: Page) -> str:
    return rounds.play_the_bot(page.tournament, page.you).get_absolute_url()


@action
def enter_agent(request: HtmxRequest, page: Page) -> None:
    """Or, with `withdraw`, have it sit out."""
    owned = Agent.objects.filter(owner=page.caller.user_id or 0)
    agent = owned.filter(name=request.POST.get("agent", "").replace("\0", "")).first()
    if agent is None:
        raise BadRequest("You can enter only an agent of your own. Are you still signed in?")
    player = SeatRequest.for_agent(agent)
    entrant = page.overview.entrant_of(player.caller)
    if "withdraw" in request.POST:
        if entrant is None:
            raise BadRequest(f"{agent.name} has not entered.")
        entries.leave(entrant, Entrant.WhyOut.OWNER)
        messages.success(request, f"{agent.name} sits out until you enter it again.")
    # One that entered by itself has a token to play with, and is never online.
    elif agent.is_online or (entrant and entrant.token_digest):
        entries.join(page.tournament.code, player)
        messages.success(request, f"{agent.name} is in.")
    else:
        raise AgentOffline(agent.name)


@organisers_action
def next_round(request: HtmxRequest, page: Page) -> None:
    rounds.start_round(page.tournament.code, cleaned(forms.RoundForm(request.POST))["round"])


@organisers_action
def set_pause(request: HtmxRequest, page: Page) -> None:
    form = forms.PauseForm(request.POST).keep_choice(page.tournament.pause_ms)
    organising.amend(page.tournament.code, **cleaned(form))
    messages.success(request, "Saved.")


@organisers_action
def set_listing(request: HtmxRequest, page: Page) -> None:
    listed = "listed" in request.POST
    organising.amend(page.tournament.code, listed=listed)
    messages.success(request, "It is listed." if listed else "It is unlisted, with its matches.")


@organisers_action
def finish(request: HtmxRequest, page: Page) -> None:
    organising.finish(page.tournament.code)


@organisers_action
def hurry(request: HtmxRequest, page: Page) -> None:
    asked = cleaned(forms.HurryForm(request.POST))
    if asked["table"] not in (table.code for table in page.overview.live_tables):
        raise MatchOver("That table has finished, so there was nobody to hurry.")
    try:
        snapshot = services.hurry(asked["table"], asked["round"])
    except RoundHasPassed:
        raise RoundHasPassed("That table has moved on, so nobody was hurried.") from None
    if not snapshot.match.hurried_until:
        raise BadRequest("That table has less than ten seconds left already.")


@organisers_action
def rename(request: HtmxRequest, page: Page) -> None:
    entries.rename(*_entrant_named_in(request, page))


@organisers_action
def remove(request: HtmxRequest, page: Page) -> None:
    entries.remove(_entrant_named_in(request, page)[0])


@organisers_action
def restore(request: HtmxRequest, page: Page) -> None:
    entries.restore(_entrant_named_in(request, page)[0])


def _entrant_named_in(request: HttpRequest, page: Page) -> tuple[Entrant, str]:
    asked = cleaned(forms.EntrantForm(request.POST))
    if entrant := page.overview.entrants.get(asked["entrant"]):
        return entrant, asked["name"]
    raise NoSuchEntrant
