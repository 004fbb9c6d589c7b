"""The home page, and the ways from it to a table."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from lobby import meeting, online
from lobby.forms.home import FindTableForm, NewTableForm, QuickPlayForm
from lobby.tournaments.models import Entrant, Tournament
from matches import services
from matches.identity import credentials, visitors
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.runtime import limits

TABLES_SHOWN = 30
AGENTS_SHOWN = 8
TOURNAMENTS_SHOWN = 5
# The host of a table that nothing has happened at for this long has probably gone.
STALE_AFTER = timedelta(minutes=5)
UNFINISHED = Tournament.objects.filter(status__in=["waiting", "playing"]).order_by("-pk")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


@require_safe
@never_cache
def open_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/open_tables.html", _here_now())


@require_POST
def quick_play(request: HttpRequest) -> HttpResponse:
    form = QuickPlayForm(request.POST, auto_id="quick-%s")
    if not form.is_valid():
        return _home(request, quick_play_form=form)
    bots = map(SeatRequest.for_bot, form.options().bots)
    return redirect(services.start_match([_first_player(request, form), *bots]).match)


@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST, usual_name=_guest_name(request))
    if not form.is_valid():
        return _home(request, new_table_form=form)
    snapshot, _ = services.create_table(_first_player(request, form), form.options())
    response = redirect(snapshot.match)
    visitors.remember_name(response, form.cleaned_data.get("name", ""))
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
    return visitors.seat_request(request, name, form.cleaned_data["request_key"])


def _home(request: HttpRequest, **refused_forms: forms.Form) -> HttpResponse:
    context = {
        "quick_play_form": QuickPlayForm(auto_id="quick-%s"),
        "new_table_form": NewTableForm(usual_name=_guest_name(request)),
        "find_table_form": FindTableForm(),
        "request_key": credentials.new_secret(),
        "own_tournaments": _own_tournaments(Identity.of_request(request)),
        "own_tables": _own_tables(Identity.of_request(request)),
    }
    return render(request, "lobby/home.html", context | _here_now() | refused_forms)


def _guest_name(request: HttpRequest) -> str | None:
    return None if request.user.is_authenticated else visitors.usual_name(request)


def _here_now() -> dict[str, Any]:
    fresh = Match.objects.filter(changed_at__gt=timezone.now() - STALE_AFTER)
    return {
        "people_waiting": meeting.waiting().exists(),
        "open_tables": fresh.open_to_join()[:TABLES_SHOWN],
        "tournaments": UNFINISHED.filter(listed=True)[:TOURNAMENTS_SHOWN],
        "agents": online.agents()[:AGENTS_SHOWN],
        "house_bots": online.house_bots(),
    }


def _own_tables(caller: Identity) -> QuerySet[Match]:
    """Starts from the few live matches, not from the visitor's whole history."""
    seats = Seat.objects.filter(caller.lookup(), match=OuterRef("pk"), kind="human")
    return Match.objects.live().filter(Exists(seats)).order_by("-pk").prefetch_related("seats")


def _own_tournaments(caller: Identity) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(caller.lookup(), tournament=OuterRef("pk"), removed=False)
    return UNFINISHED.filter(caller.lookup() | Exists(entered))
