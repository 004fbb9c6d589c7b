"""Entering a bot from the workshop, and handing the entries to the organiser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby import downloads
from lobby.tournaments import handed_in
from lobby.tournaments.services import entries
from lobby.tournaments.views.access import organisers_page, page_of
from lobby.workshop import editor, sources
from lobby.workshop.models import Version
from matches.forms import JoinForm, cleaned
from matches.htmx import HtmxRequest, go_to
from matches.identity import browsers
from matches.models import Program
from matches.refusals import BadRequest
from matches.runtime import limits


@require_safe
@never_cache
def workshop(request: HttpRequest, code: str) -> HttpResponse:
    sources.require_hosting()
    context = {"page": page_of(request, code), "usual_name": browsers.usual_name(request)}
    return render(request, "tournaments/workshop.html", editor.context(request) | context)


@editor.action
def enter(request: HtmxRequest, version: Version, code: str) -> HttpResponse:
    page, name = page_of(request, code), cleaned(JoinForm(request.POST))["name"]
    is_nameless = not (name or page.you or request.user.is_authenticated)
    if is_nameless and page.tournament.made_up_names and page.may_enter_a_bot:
        raise BadRequest(gettext("Type your name, so that the organiser knows whose bot this is."))
    limits.spend(limits.JOINS, request.META["REMOTE_ADDR"])
    editor.check(request, version)
    entries.join_with_source(page.code, browsers.seat_request(request, name), version.source)
    if page.you:
        messages.success(request, gettext("This version plays from your next match."))
    return go_to(request, page.url)


@require_safe
@never_cache
def own_faults(request: HttpRequest, code: str) -> HttpResponse:
    """A fragment for an entrant's page, which a push cannot hold: it reads another row."""
    you = page_of(request, code).you
    program = Program.objects.filter(entrant=you).first() if you else None
    return render(request, "lobby/workshop/report.html#live_fault", {"program": program})


@require_safe
@never_cache
def download(request: HttpRequest, code: str) -> HttpResponse:
    tournament = organisers_page(request, code).tournament
    limits.spend(downloads.RATE, request.META["REMOTE_ADDR"])
    with downloads.MAKING.turn():
        packed = handed_in.as_zip(tournament)
    headers = {
        "Content-Disposition": str(content_disposition_header(True, f"{tournament} bots.zip"))
    }
    return HttpResponse(packed, "application/zip", headers=headers)
