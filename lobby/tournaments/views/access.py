"""Which tournaments a browser runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from django.core import signing
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from lobby.tournaments.display import Page
from lobby.tournaments.models import Tournament
from lobby.tournaments.overview import Overview, load
from lobby.tournaments.refusals import NotOrganiser
from matches.identity import cookies
from matches.identity.browsers import request_from
from matches.identity.hidden_names import NONE_HIDDEN, HiddenNames, hidden_from
from matches.identity.players import Identity

MADE_COOKIE = "tournaments"
MOST_REMEMBERED = 100
CONTROL_KEY = "tournaments_controlled"


@dataclass(frozen=True)
class Access:
    identity: Identity
    made: Sequence[str]
    """The codes of those that this browser made as a guest. Its guest id would not do, since that
    changes when anybody signs out here."""
    controlled: Mapping[str, int]
    """By code, which of the organiser's links it has used. It is kept in the session, and so ends
    with signing out."""

    @classmethod
    def of_request(cls, request: HttpRequest) -> Self:
        try:
            made = signing.loads(cookies.recall(request.COOKIES, MADE_COOKIE), salt=MADE_COOKIE)
        except signing.BadSignature:
            made = []
        return cls(Identity.of_request(request), made, request.session.get(CONTROL_KEY, {}))

    @classmethod
    def of_cookies(cls, jar: dict[str, str]) -> Self:
        return cls.of_request(request_from(jar))

    def owns(self, tournament: Tournament) -> bool:
        is_a_guests = tournament.guest_digest is not None
        return self.identity.owns(tournament) or (is_a_guests and tournament.code in self.made)

    def runs(self, tournament: Tournament) -> bool:
        has_link = self.controlled.get(tournament.code) == tournament.tokens_replaced
        return has_link or self.owns(tournament)

    def tournaments(self) -> list[Tournament]:
        """Those that they run, newest first."""
        known = self.identity.lookup() | Q(code__in=[*self.made, *self.controlled])
        return list(filter(self.runs, Tournament.objects.filter(known).order_by("-pk")))

    def page(self, overview: Overview, hidden: HiddenNames = NONE_HIDDEN) -> Page:
        tournament = overview.tournament
        return Page(overview, self.identity, self.runs(tournament), self.owns(tournament), hidden)


def remember_maker(request: HttpRequest, response: HttpResponse, page: Page) -> None:
    access, tournament = Access.of_request(request), page.tournament
    if page.is_owner and tournament.guest_digest and tournament.code not in access.made:
        made = [*access.made, tournament.code][-MOST_REMEMBERED:]
        cookies.remember(response, MADE_COOKIE, signing.dumps(made, salt=MADE_COOKIE))


def give_control(request: HttpRequest, tournament: Tournament) -> None:
    controlled = request.session.get(CONTROL_KEY, {})
    request.session[CONTROL_KEY] = controlled | {tournament.code: tournament.tokens_replaced}


def end_control(request: HttpRequest, tournament: Tournament) -> None:
    if request.session.get(CONTROL_KEY, {}).pop(tournament.code, None) is not None:
        request.session.modified = True


def page_of(request: HttpRequest, code: str) -> Page:
    """With every name as it is stored, for acting on."""
    return Access.of_request(request).page(load(code))


def shown_page(request: HttpRequest, code: str) -> Page:
    """Without the names that its reader has reported, for looking at."""
    return Access.of_request(request).page(load(code), hidden_from(request))


def organisers_page(request: HttpRequest, code: str) -> Page:
    page = shown_page(request, code)
    if not page.is_organiser:
        raise NotOrganiser
    return page
