"""Who is looking at a tournament's pages."""

from collections.abc import Mapping

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from lobby.tournaments.display import Page
from lobby.tournaments.models import Tournament
from lobby.tournaments.overview import Overview, load
from lobby.tournaments.refusals import NotOrganiser
from matches.identity.cookies import recall
from matches.identity.players import Identity


def control_cookie(tournament: Tournament) -> str:
    """Holds the organiser's token on a second device."""
    return f"organiser-{tournament.code}"


def page_for(overview: Overview, caller: Identity, cookies: Mapping[str, str]) -> Page:
    tournament = overview.tournament
    token = recall(cookies, control_cookie(tournament))
    has_token = bool(token) and constant_time_compare(token, tournament.organiser_token)
    return Page(overview, caller, has_token or caller.owns(tournament))


def page_of(request: HttpRequest, code: str) -> Page:
    return page_for(load(code), Identity.of_request(request), request.COOKIES)


def organisers_page(request: HttpRequest, code: str) -> Page:
    page = page_of(request, code)
    if not page.is_organiser:
        raise NotOrganiser
    return page
