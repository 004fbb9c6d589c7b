"""The home page, the rules, and the ways to find somebody to play."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from lobby import matchmaking
from lobby.agents import online
from lobby.forms import FindTableForm, NewTableForm, QuickPlayForm
from lobby.journey import journey_of
from matches import services
from matches.display.house_bots import HOUSE_BOTS, PATH
from matches.display.pieces import players_of, reveal_of, stake_of
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table
from matches.htmx import HtmxRequest, go_to
from matches.identity import browsers, credentials
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.refusals import Refusal
from matches.runtime import limits
from matches.services import door
from matches.services.challenges import spend_challenge

TABLES_SHOWN = 30
AGENTS_SHOWN = 8
AGENTS_OFFERED = 3
# The best so many, of which some may be busy.
AGENTS_CONSIDERED = 40
# The host of a table that nothing has happened at for this long has probably gone.
STALE_AFTER = timedelta(minutes=5)

EXAMPLE_NAMES = (
    # Translators: a player in the rules' examples. Any short name will do.
    gettext_lazy("Fox"),
    # Translators: a player in the rules' examples. Any short name will do.
    gettext_lazy("Hare"),
    # Translators: a player in the rules' examples. Any short name will do.
    gettext_lazy("Wren"),
)
EXAMPLE_DECK = (8, 5, -1, -3, 1, 2, 3, 4, 6, 7, -2)
EXAMPLE_BIDS = ((11, 11, 2), (7, 7, 7), (9, 2, 5), (6, 1, 8))


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


@require_safe
@never_cache
def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/open_tables.html", _here_now(request))


@require_POST
def quick_play(request: HtmxRequest) -> HttpResponse:
    form = QuickPlayForm(request.POST, auto_id="quick-%s")
    if not form.is_valid():
        return _home(request, quick_play_form=form)
    bots = map(SeatRequest.for_bot, form.bots())
    match = services.start_match([_first_player(request, form), *bots]).match
    return go_to(request, match.get_absolute_url())


@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST, usual_name=_guest_name(request))
    if not form.is_valid():
        return _home(request, new_table_form=form)
    snapshot, _ = services.create_table(_first_player(request, form), form.options())
    response = redirect(snapshot.match)
    browsers.remember_name(response, form.cleaned_data.get("name", ""))
    return response


@require_safe
@never_cache
def find_table(request: HttpRequest) -> HttpResponse:
    form = FindTableForm(request.GET)
    if form.is_valid() and form.found:
        return redirect(form.found)
    form.fields["code"].widget.attrs["autofocus"] = True
    return _home(request, find_table_form=form)


def _first_player(request: HttpRequest, form: forms.Form) -> SeatRequest:
    limits.spend(limits.NEW_TABLES, request.META["REMOTE_ADDR"])
    name = form.cleaned_data.get("name", "")
    return browsers.seat_request(request, name, form.cleaned_data["request_key"])


def _home(request: HttpRequest, **refused_forms: forms.Form) -> HttpResponse:
    identity = Identity.of_request(request)
    journey = journey_of(identity)
    opponent = journey.next_bot or PATH[-1]
    context = {
        "journey": journey,
        "house_bots": HOUSE_BOTS.values(),
        "quick_play_form": QuickPlayForm(
            auto_id="quick-%s", initial={"strategy": opponent.strategy}
        ),
        "new_table_form": NewTableForm(usual_name=_guest_name(request)),
        "find_table_form": FindTableForm(),
        "request_key": credentials.new_secret(),
        "own_tables": _own_tables(identity),
    }
    return render(request, "lobby/home.html", context | _here_now(request) | refused_forms)


def _guest_name(request: HttpRequest) -> str | None:
    return None if request.user.is_authenticated else browsers.usual_name(request)


def _here_now(request: HttpRequest) -> dict[str, Any]:
    reader = Identity.of_request(request)
    fresh = Match.objects.filter(changed_at__gt=timezone.now() - STALE_AFTER)
    return {
        "people_waiting": matchmaking.waiting(reader).exists(),
        "open_tables": door.tables_for(reader, fresh.open_to_join())[:TABLES_SHOWN],
        "agents": online.agents(most=AGENTS_CONSIDERED)[:AGENTS_SHOWN],
    }


def _own_tables(identity: Identity) -> QuerySet[Match]:
    """Starts from the few live matches, not from the reader's whole history."""
    seats = Seat.objects.filter(identity.lookup(), match=OuterRef("pk"), kind="human")
    return Match.objects.live().filter(Exists(seats)).order_by("-pk").prefetch_related("seats")


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    player, name = browsers.seat_request(request), request.POST.get("agent", "")
    try:
        spend_challenge(player.identity, request.META["REMOTE_ADDR"], name)
        return redirect(services.challenge(player, name).match)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby:home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play_a_person(request: HtmxRequest) -> HttpResponse:
    """The waiting page posts here for as long as it is open."""
    if request.method != "POST":
        free = [each for each in online.agents(most=AGENTS_CONSIDERED) if not each.is_busy]
        context = {"agents": free[:AGENTS_OFFERED], "request_key": credentials.new_secret()}
        return render(request, "lobby/seeking.html", context)
    is_renewal = "renewal" in request.POST
    code = matchmaking.seek(browsers.seat_request(request), is_renewal=is_renewal)
    url = reverse("matches:table", args=[code]) if code else request.path
    if not request.htmx:
        return redirect(url)
    return HttpResponseClientRedirect(url) if code else HttpResponse(status=204)


@require_POST
def stop_seeking(request: HttpRequest) -> HttpResponse:
    matchmaking.stop_seeking(Identity.of_request(request))
    return redirect("lobby:home")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The worked rounds are played by the real rules, so the page cannot drift from them."""
    players = tuple(Player(str(name), "human") for name in EXAMPLE_NAMES)
    game = Game.deal(len(players), EXAMPLE_DECK)
    worked = []
    for bids in EXAMPLE_BIDS:
        stake = stake_of(state_for(offline_table(game, players), None))
        game = game.play_round(bids)
        after = state_for(offline_table(game, players), None)
        worked.append((stake, reveal_of(after["rounds"][-1], players_of(after))))
    context = {"worked_rounds": worked, "turn_seconds": settings.TURN_MS / 1000}
    return render(request, "lobby/rules.html", context)
