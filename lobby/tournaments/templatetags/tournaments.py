from typing import Any

from django import template
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from lobby.accounts.history import Profile
from lobby.tournaments.display import Row, placings
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import results
from lobby.tournaments.views.access import Access
from lobby.tournaments.views.pages import bar_context
from matches.display.fragments import Surroundings
from matches.identity.players import Identity
from matches.runtime.database import OUTAGES

register = template.Library()

UNFINISHED = Tournament.objects.filter(status__in=["waiting", "playing"]).order_by("-pk")
LISTED_SHOWN = 5
PLACINGS_SHOWN = 10
NAME_LENGTHS = (8, 11, 15, 22)
LONGEST_ON_A_STEP = 15


@register.inclusion_tag("tournaments/of_profile.html")
def tournaments_of(profile: Profile) -> dict[str, Any]:
    """Unlisted ones show only to their entrant, as unlisted matches do."""
    entries = Entrant.objects.filter(profile.is_owner, removed=False).order_by("-pk")
    if not profile.is_own:
        entries = entries.filter(tournament__listed=True)
    return {
        "placings": placings(entries[:PLACINGS_SHOWN]),
        "earlier": entries.select_related("tournament")[PLACINGS_SHOWN:],
        "runs_some": profile.is_own_account
        and Tournament.objects.filter(user=profile.owner).exists(),
    }


@register.inclusion_tag("tournaments/bar.html", takes_context=True)
def tournament_bar(context: template.Context, parent_url: str) -> dict[str, Any]:
    """A page that needs no database still opens without one."""
    request: Any = context.get("request")
    # A fault's page has no request, and one that is refused early does not know who asked.
    if not hasattr(request, "user"):
        return {}
    try:
        return bar_context(request, request.path, parent_url or "")
    except OUTAGES:
        return {}


@register.filter
def runs_tournaments(request: HttpRequest) -> bool:
    return bool(Access.of_request(request).tournaments())


@register.filter
def length_class(name: str) -> str:
    """A long name is set smaller, where it would otherwise be cut or broken."""
    return f"length-{sum(len(name) > most for most in NAME_LENGTHS)}"


@register.filter
def longest_word(name: str) -> str:
    return max(name.split(), key=len)


@register.filter
def fits_three_steps(podium: list[Row]) -> bool:
    longest = max(len(longest_word(row.entrant.name)) for row in podium)
    return len(podium) <= 3 and longest <= LONGEST_ON_A_STEP


@register.filter
def forfeited(around: Surroundings) -> str:
    return around.names(results.forfeits(around.snapshot))


@register.simple_tag
def listed_tournaments() -> QuerySet[Tournament]:
    return UNFINISHED.filter(listed=True)[:LISTED_SHOWN]


@register.simple_tag
def own_tournaments(request: HttpRequest) -> QuerySet[Tournament]:
    """Those that somebody runs or plays in, and that are not over."""
    is_theirs = Identity.of_request(request).lookup()
    entered = Entrant.objects.filter(is_theirs, tournament=OuterRef("pk"), removed=False)
    return UNFINISHED.filter(is_theirs | Exists(entered))
