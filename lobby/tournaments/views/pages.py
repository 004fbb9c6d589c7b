"""Looking at a tournament. Looking never enters anybody."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from lobby import downloads, rates
from lobby.tournaments import debrief
from lobby.tournaments.display import Page
from lobby.tournaments.forms import PauseForm
from lobby.tournaments.projector import tables_in_play
from lobby.tournaments.views.visitors import organisers_page, page_of
from matches.game.rules import CARDS
from matches.identity import visitors
from matches.models import Agent, Seat
from matches.runtime import addresses
from matches.views.pages import qr_code

PROJECTED_ROWS = 24
PROJECTED_TABLES = 12


def live_context(page: Page, site_url: str) -> dict[str, Any]:
    signed_in = page.caller.user_id is not None
    return {
        "page": page,
        "site_url": site_url,
        "signed_in": signed_in,
        "version": page.overview.version,
    }


def projector_context(page: Page, site_url: str) -> dict[str, Any]:
    tables = tables_in_play(page.overview, PROJECTED_TABLES)
    return live_context(page, site_url) | {"tables": tables, "rows": page.rows(PROJECTED_ROWS)}


@require_safe
@never_cache
@ensure_csrf_cookie
def entry_page(request: HttpRequest, code: str) -> HttpResponse:
    page = page_of(request, code)
    if request.path != page.url:
        return redirect(page.url)
    context = live_context(page, addresses.site_url(request))
    context["usual_name"] = visitors.usual_name(request)
    if page.overview.is_over:
        context |= _results(page)
    elif page.caller.user_id and page.tournament.admits(Seat.Kind.AGENT):
        context["own_agents"] = Agent.objects.filter(owner=page.caller.user_id).order_by("pk")
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
def regions(request: HttpRequest, code: str, template: str = "regions") -> HttpResponse:
    """What a page asks for when it may have missed a push, and what a finished table embeds."""
    context = live_context(page_of(request, code), addresses.site_url(request))
    return render(request, f"tournaments/{template}.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def projector(request: HttpRequest, code: str, template: str = "projector") -> HttpResponse:
    context = projector_context(page_of(request, code), addresses.site_url(request))
    return render(request, f"tournaments/{template}.html", context)


@require_safe
@never_cache
def results(request: HttpRequest, code: str) -> HttpResponse:
    page = page_of(request, code)
    return render(request, "tournaments/results_page.html", {"page": page} | _results(page))


def _results(page: Page) -> dict[str, Any]:
    tables_of = page.overview.tables_of
    careers = [
        (row, [page.game(row.entrant, table) for table in tables_of(row.entrant.pk)])
        for row in page.rows(None)
    ]
    return {"careers": careers, "heat_map": debrief.heat_map(page.overview), "cards": CARDS}


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    page = organisers_page(request, code)
    context = {
        "page": page,
        "tables": tables_in_play(page.overview),
        "entrants": [each for each in page.overview.entrants.values() if not each.removed],
        "pause_form": PauseForm(initial={"pause_ms": page.tournament.pause_ms}),
        "control_url": _control_url(request, page),
    }
    return render(request, "tournaments/manage.html", context)


def _control_url(request: HttpRequest, page: Page) -> str:
    # After the #, where no proxy's log and no Referer will have it.
    return f"{addresses.site_url(request)}{page.url}/control#{page.tournament.organiser_token}"


@require_safe
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(addresses.site_url(request) + page_of(request, code).url)


@require_safe
@never_cache
def control_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(_control_url(request, organisers_page(request, code)))


@require_safe
@never_cache
def download(request: HttpRequest, code: str, what: str) -> HttpResponseBase:
    """It holds nothing that the replays do not, so anyone with the code may have it."""
    overview = page_of(request, code).overview
    rates.spend(rates.DOWNLOADS, request)
    title = f"{overview.tournament.name} {what}"
    if what == "bids":
        return downloads.csv_file(title, debrief.Bid._fields, debrief.bids(overview))
    return downloads.csv_file(title, debrief.STANDINGS_HEADER, debrief.standings_rows(overview))
