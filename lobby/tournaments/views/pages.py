"""Looking at a tournament. Looking never enters anybody."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from lobby import downloads
from lobby.tournaments import bids, featured, handed_in
from lobby.tournaments.debrief import debrief_of
from lobby.tournaments.display import Page
from lobby.tournaments.forms import PauseForm
from lobby.tournaments.models import Entrant, Table, Tournament
from lobby.tournaments.overview import load, overview_of, states_of
from lobby.tournaments.projector import tables_in_play
from lobby.tournaments.refusals import NoSuchEntrant
from lobby.tournaments.services import accounts
from lobby.tournaments.views.access import (
    Access,
    organisers_page,
    page_of,
    remember_maker,
    shown_page,
)
from matches.htmx import HtmxRequest
from matches.identity import browsers
from matches.identity.credentials import digest
from matches.identity.hidden_names import hidden_from
from matches.identity.names import comparable
from matches.identity.players import Identity
from matches.identity.subjects import Subject
from matches.models import Agent, Seat
from matches.refusals import NotFound
from matches.reporting import Company, reporting_page
from matches.runtime import addresses, limits
from matches.views import qr_code

PROJECTED_ROWS = 32
PROJECTED_SEATS = 24
SEATS_BESIDE_FEATURED = 12
MANAGED_TABLES = 20
NAMES_SHOWN = 60
ROWS_A_PAGE = 50
# A whole room asks as its tables end, which is when the writing thread most needs the processor.
ROOM = limits.Queue(1)
POLL_MS = 2_500
# However large the room, it asks at most 40 times a second.
POLL_MS_AN_ENTRANT = 25

Context = dict[str, Any]


def live_context(page: Page, site_url: str) -> Context:
    return {
        "page": page,
        "site_url": site_url,
        "signed_in": page.identity.user_id is not None,
        "version": page.overview.version,
    }


def projector_context(page: Page, site_url: str) -> Context:
    show = featured.featured(page.overview, page.hidden)
    if show and show.holds_standings:
        page = replace(page, overview=featured.before_the_round(page.overview, show.table))
    elif page.overview.is_over or (show and page.overview.live_tables and not show.is_live):
        show = None  # It makes way for the podium, or for the tables that the room waits for.
    seats = PROJECTED_SEATS if show is None else 0 if show.is_behind else SEATS_BESIDE_FEATURED
    standings = page.overview.standings
    shown = standings[:PROJECTED_ROWS] if page.tournament.round else standings[::-1][:NAMES_SHOWN]
    return live_context(page, site_url) | {
        "featured": show,
        "changes_in": show and show.changes_in,
        "tables": tables_in_play(page.tournament, seats // page.tournament.seats, page.hidden),
        "rows": page.rows(shown),
        "left_out": len(standings) - len(shown),
    }


def manage_context(page: Page, site_url: str) -> Context:
    if not page.is_organiser:
        return live_context(page, site_url)
    everyone, show = page.overview.entrants.values(), featured.featured(page.overview)
    latest = [each for each in everyone if not each.removed][-NAMES_SHOWN:]
    return live_context(page, site_url) | {
        "tables": tables_in_play(page.tournament, MANAGED_TABLES, page.hidden),
        "entrants": sorted(latest, key=lambda each: each.name.casefold()),
        "is_being_shown": show and show.holds_standings,
        "changes_in": show and show.changes_in,
        "has_bots": any(each.program_id for each in everyone),
        "faulty": page.hidden.in_rows(handed_in.faulty(page.tournament)[:NAMES_SHOWN]),
        "removed": [each for each in everyone if each.removed],
    }


@require_safe
@never_cache
@ensure_csrf_cookie
@ROOM.turn()
def entry_page(request: HttpRequest, code: str) -> HttpResponse:
    page = shown_page(request, code)
    if request.path != page.url:
        return redirect(page.url)
    if page.is_owner and page.tournament.guest_digest not in (None, page.identity.guest_digest):
        # Somebody has signed out here, which gave the browser a new guest id.
        accounts.hand_over(page.tournament, Identity(guest_digest=page.identity.guest_digest))
        page = shown_page(request, code)
    response = _results(request, page) if page.overview.is_over else _entry_page(request, page)
    remember_maker(request, response, page)
    return response


def _entry_page(request: HttpRequest, page: Page) -> HttpResponse:
    context = live_context(page, addresses.site_url(request))
    context["usual_name"] = browsers.usual_name(request)
    if page.identity.user_id and page.tournament.admits(Seat.Kind.AGENT):
        context["own_agents"] = Agent.objects.filter(owner=page.identity.user_id).order_by("pk")
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
@ROOM.turn()
def live(
    request: HttpRequest, code: str, template: str, context: Callable[[Page, str], Context]
) -> HttpResponse:
    """A live page, or the regions that it asks for when it may have missed a push."""
    return render(
        request, template, context(shown_page(request, code), addresses.site_url(request))
    )


@require_safe
@never_cache
@ROOM.turn()
def results(request: HttpRequest, code: str) -> HttpResponse:
    return _results(request, shown_page(request, code))


def _results(request: HttpRequest, page: Page) -> HttpResponse:
    sought, found = request.GET.get("name", ""), page.overview.standings
    if key := comparable(sought):
        found = [each for each in found if key in comparable(each.name)]
    shown = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "sought": sought,
        "is_searchable": len(page.overview.standings) > ROWS_A_PAGE,
        "shown": shown,
        "rows": page.rows(shown),
        "heat_map": bids.heat_map(page.overview),
    }
    return render(request, "tournaments/results.html", context)


@require_safe
@never_cache
@ROOM.turn()
def debrief(request: HtmxRequest, code: str) -> HttpResponse:
    """Apart from the results, since it reads every round and may have to wait for grades."""
    page = shown_page(request, code)
    if page.tournament.seats != 2:
        raise NotFound(
            gettext("Only a tournament with two at a table can be compared with perfect play.")
        )
    context = {
        "page": page,
        "progress": debrief_of(page.overview),
        "heat_map": bids.heat_map(page.overview),
    }
    template = "tournaments/debrief.html"
    return render(request, f"{template}#section" if request.htmx else template, context)


@require_safe
@never_cache
def entrant_page(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    page = shown_page(request, code)
    entrant = page.overview.entrants.get(pk)
    if entrant and entrant.removed and page.is_organiser:
        return redirect("tournaments:manage", page.code)  # where the removal can be undone
    if entrant is None or entrant.removed:
        raise NoSuchEntrant
    # None from a round that has begun since, whose entrants this version may not know.
    tables = Table.objects.filter(bookings__entrant=entrant, round__lte=page.tournament.round)
    meetings = [page.meeting(entrant, table) for table in states_of(tables.exclude(match=None))]
    context = {"page": page, "row": page.row(entrant), "meetings": meetings}
    return render(request, "tournaments/entrant.html", context)


@reporting_page
def report(request: HttpRequest, code: str) -> Company:
    page = page_of(request, code)
    tournament = page.tournament
    entrants = tournament.entrants.select_related("agent")
    if not page.is_organiser:
        entrants = entrants.filter(removed=False)
    organiser = replace(tournament.identity, token_digest=digest(tournament.organiser_token))
    title = Subject(tournament.name, organiser, None, page.url, gettext("Tournament"))
    subjects = {"tournament": title}
    for each in sorted(entrants, key=lambda each: each.name.casefold()):
        who = Identity(each.agent.owner_id, each.agent_id) if each.agent else each.identity
        note = pgettext("from a table", "Removed") if each.removed else ""
        subjects[f"entrant-{each.pk}"] = Subject(each.name, who, None, page.url, note)
    return Company(subjects, page.url)


@require_safe
@never_cache
@ensure_csrf_cookie
def manage(request: HttpRequest, code: str) -> HttpResponse:
    page = organisers_page(request, code)
    pause_ms = page.tournament.pause_ms
    context = manage_context(page, addresses.site_url(request)) | {
        "pause_form": PauseForm(initial={"pause_ms": pause_ms}).keep_choice(pause_ms),
        "control_url": _control_url(request, page),
    }
    return render(request, "tournaments/manage.html", context)


def _control_url(request: HttpRequest, page: Page) -> str:
    # After the #, where no proxy's log and no Referer will have it.
    path = reverse("tournaments:take_control", args=[page.code])
    return f"{addresses.site_url(request)}{path}#{page.tournament.organiser_token}"


@require_safe
def invite_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(addresses.site_url(request) + page_of(request, code).url)


@require_safe
@never_cache
def control_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(_control_url(request, organisers_page(request, code)))


@require_safe
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponseBase:
    """Anyone with the code may have it. The organiser also gets who is who."""
    page = page_of(request, code)
    limits.spend(downloads.RATE, request.META["REMOTE_ADDR"])
    header: tuple[str, ...] = bids.STANDINGS_HEADER
    rows, entrants = bids.standings_rows(page.overview), page.overview.standings
    if page.is_organiser and page.tournament.made_up_names:
        header += ("own_name",)
        rows = ((*row, each.own_name) for row, each in zip(rows, entrants, strict=True))
    return downloads.csv_file(f"{page.tournament} standings", header, rows)


@require_safe
@never_cache
def bids_csv(request: HttpRequest, code: str) -> HttpResponseBase:
    """Anyone with the code may have what the replays show."""
    overview = load(code)
    limits.spend(downloads.RATE, request.META["REMOTE_ADDR"])
    what = "bids" if bids.grade_in_time(overview) else "bids (grades incomplete)"
    title = f"{overview.tournament} {what}"
    return downloads.csv_file(title, bids.Bid._fields, bids.bids(overview))


def bar_context(request: HttpRequest, here: str, parent_url: str) -> dict[str, Any]:
    """`here` is the path of the page in view. If that is a tournament's table, it has a
    `parent_url`."""
    access = Access.of_request(request)
    entries = Entrant.objects.filter(access.identity.lookup(), removed=False)
    entered = Q(pk__in=entries.values("tournament"), settled_at=None)
    found = Tournament.objects.filter(entered | Q(code=parent_url.rpartition("/")[2]))
    pages = [access.page(overview_of(each), hidden_from(request)) for each in found.order_by("-pk")]
    around = next((page for page in pages if page.url == parent_url), None)
    # Its own page leads to the table by itself, and the projector is for everybody.
    pages = [page for page in pages if page.you and here not in (page.url, page.projector_url)]
    tables = {reverse("matches:table", args=[p.your_table]): p for p in pages if p.your_table}
    waiting = next((url for url in tables if url != here), None)
    return {
        "here": here,
        "around": around,
        "entries": pages,
        "poll_ms": max([POLL_MS, *(POLL_MS_AN_ENTRANT * len(p.overview.entrants) for p in pages)]),
        "is_at_own_table": here in tables,
        "waiting": waiting and {"url": waiting, "tournament": tables[waiting].tournament},
    }


@require_safe
@never_cache
def bar(request: HttpRequest) -> HttpResponse:
    here, parent_url = (request.GET.get(name, "").replace("\0", "") for name in ("here", "parent"))
    return render(request, "tournaments/bar.html#content", bar_context(request, here, parent_url))
