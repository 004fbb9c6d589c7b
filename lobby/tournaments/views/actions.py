"""What a person does in a tournament. A live page is told the version to expect; a plain form is
sent back to where it was."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from lobby.tournaments import forms
from lobby.tournaments.display import Page
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.refusals import NoSuchEntrant, NotOrganiser
from lobby.tournaments.services import accounts, entries, organising, rounds
from lobby.tournaments.views.access import Access, end_control, give_control, page_of
from matches import services
from matches.display.words import isolated
from matches.forms import JoinForm, cleaned
from matches.htmx import HtmxRequest, LivePage, View, expect_version, go_to
from matches.identity import browsers
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent
from matches.refusals import AgentOffline, BadRequest, MatchOver, RoundHasPassed
from matches.runtime import limits


def _show(request: HttpRequest, page: Page, refusal: str) -> HttpResponse:
    if refusal:
        return render(request, "matches/toasts.html#refusal", {"refusal": refusal}, status=409)
    return expect_version(Tournament.objects.get(pk=page.tournament.pk).version)


def _way_back(request: HttpRequest, page: Page) -> str:
    is_managing = "managing" in request.POST and page.is_organiser
    return reverse("tournaments:manage", args=[page.code]) if is_managing else page.url


TOURNAMENT = LivePage(page_of, _show, _way_back)
action = TOURNAMENT.action


def organisers_action(act: Callable[[HtmxRequest, Page], None]) -> View:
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
        context = {"form": form, "own": Access.of_request(request).tournaments()}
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
    tournament = organising.replace_token(page.code, **asked)
    if not page.is_owner:
        give_control(request, tournament)
    messages.success(request, gettext("There is a new link. The old one no longer works."))


@organisers_action
def hand_over(request: HtmxRequest, page: Page) -> None:
    tournament, user_id = page.tournament, page.identity.user_id
    if not (user_id and page.is_owner):
        raise BadRequest(gettext("Sign in, on the device that made this tournament, to move it."))
    accounts.hand_over(tournament, page.identity.as_owner())


@action
def join(request: HtmxRequest, page: Page) -> HttpResponse:
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    name = cleaned(JoinForm(request.POST))["name"]
    entrant = entries.join(page.code, browsers.seat_request(request, name))
    if page.you:
        entries.return_to_match(entrant)
    response = TOURNAMENT.answer(request, page)
    # With made-up names, the typed one is for the organiser alone.
    browsers.remember_name(response, "" if page.tournament.made_up_names else name)
    return response


@action
def leave(request: HtmxRequest, page: Page) -> None:
    if page.you:
        entries.leave(page.you)


@action
def play_the_bot(request: HtmxRequest, page: Page) -> HttpResponse:
    return go_to(request, rounds.play_the_bot(page.tournament, page.you).get_absolute_url())


@action
def enter_agent(request: HtmxRequest, page: Page) -> None:
    """Or, with `withdraw`, have it sit out."""
    owned = Agent.objects.filter(owner=page.identity.user_id or 0)
    agent = owned.filter(name=request.POST.get("agent", "").replace("\0", "")).first()
    if agent is None:
        raise BadRequest(
            gettext("You can enter only an agent of your own. Are you still signed in?")
        )
    player = SeatRequest.for_agent(agent)
    entrant = page.overview.entrant_of(player.identity)
    named = {"name": isolated(agent.name)}
    if "withdraw" in request.POST:
        if entrant is None:
            raise BadRequest(gettext("%(name)s has not entered.") % named)
        entries.leave(entrant, Entrant.WhyOut.OWNER)
        messages.success(request, gettext("%(name)s sits out until you enter it again.") % named)
    # One that entered by itself has a token to play with, and is never online.
    elif agent.is_online or (entrant and entrant.token_digest):
        if agent.is_hosted and entrant and entrant.why_out not in ("", Entrant.WhyOut.OWNER):
            # The program that has its token has stopped, so the server takes over.
            entries.update(entrant, token_digest="")
        entries.join(page.code, player)
        messages.success(request, gettext("%(name)s is in the tournament.") % named)
    else:
        raise AgentOffline(agent.name)


@organisers_action
def next_round(request: HtmxRequest, page: Page) -> None:
    rounds.start_round(page.code, cleaned(forms.RoundForm(request.POST))["round"])


@organisers_action
def set_pause(request: HtmxRequest, page: Page) -> None:
    form = forms.PauseForm(request.POST).keep_choice(page.tournament.pause_ms)
    organising.amend(page.code, **cleaned(form))
    messages.success(request, gettext("Saved."))


@organisers_action
def set_listing(request: HtmxRequest, page: Page) -> None:
    organising.amend(page.code, listed="listed" in request.POST)
    messages.success(request, gettext("Saved."))


@organisers_action
def set_door(request: HtmxRequest, page: Page) -> None:
    organising.amend(page.code, door_closed="closed" in request.POST)


@organisers_action
def make_up_names(request: HtmxRequest, page: Page) -> None:
    entries.make_up_names(page.tournament)
    messages.success(
        request, gettext("Everybody has a made-up name. Only this page says who is who.")
    )


@organisers_action
def finish(request: HtmxRequest, page: Page) -> None:
    organising.finish(page.code)


@organisers_action
def hurry(request: HtmxRequest, page: Page) -> None:
    asked = cleaned(forms.HurryForm(request.POST))
    if asked["table"] not in (table.code for table in page.overview.live_tables):
        raise MatchOver(gettext("That table has finished."))
    try:
        snapshot = services.hurry(asked["table"], asked["round"])
    except RoundHasPassed:
        raise RoundHasPassed(gettext("That table is already in its next round.")) from None
    if not snapshot.match.hurried_until:
        raise BadRequest(gettext("That table has less than ten seconds left already."))


@organisers_action
def rename(request: HtmxRequest, page: Page) -> None:
    entries.rename(*_entrant_named_in(request, page))


@organisers_action
def remove(request: HtmxRequest, page: Page) -> None:
    entries.remove(_entrant_named_in(request, page)[0])


@organisers_action
def restore(request: HtmxRequest, page: Page) -> None:
    entries.restore(_entrant_named_in(request, page)[0])


@organisers_action
def release(request: HtmxRequest, page: Page) -> None:
    """A removal follows a guest's browser, which in a class passes to the next pupil."""
    entrant, _ = _entrant_named_in(request, page)
    if entrant.removed:
        entries.update(entrant, guest_digest=None)
        messages.success(request, gettext("Whoever has that device can now join as somebody new."))


def _entrant_named_in(request: HttpRequest, page: Page) -> tuple[Entrant, str]:
    asked = cleaned(forms.EntrantForm(request.POST))
    if entrant := page.overview.entrants.get(asked["entrant"]):
        return entrant, asked["name"]
    raise NoSuchEntrant
