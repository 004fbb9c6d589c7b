from typing import Any

from django import template
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from lobby.accounts.history import Profile
from lobby.tournaments.display import Row, placings
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.overview import as_shown
from lobby.tournaments.services import results
from lobby.tournaments.views.access import Access
from lobby.tournaments.views.pages import bar_context
from matches.display.fragments import Surroundings
from matches.display.words import isolated, listing, player_name, sentences, subject
from matches.identity.hidden_names import hidden_from
from matches.identity.players import Identity
from matches.runtime.database import OUTAGES

register = template.Library()

UNFINISHED = Tournament.objects.filter(status__in=["waiting", "playing"]).order_by("-pk")
LISTED_SHOWN = 5
PLACINGS_SHOWN = 10
NAME_LENGTHS = (8, 11, 15, 22)
LONGEST_ON_A_STEP = 15


@register.inclusion_tag("tournaments/of_profile.html", takes_context=True)
def tournaments_of(context: template.Context, profile: Profile) -> dict[str, Any]:
    """Unlisted ones show only to their entrant, as unlisted matches do."""
    entries = Entrant.objects.filter(profile.is_owner, removed=False).order_by("-pk")
    if not profile.is_own:
        entries = entries.filter(tournament__listed=True, tournament__made_up_names=False)
    return {
        "request": context["request"],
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
def forfeits(around: Surroundings) -> str:
    """Who gets nothing from a finished table."""
    seats, said = results.forfeits(around.snapshot), []
    others = [seat for seat in seats if not around.identity.holds(seat)]
    if len(others) < len(seats):
        said.append(gettext("You did not play to the end, so you get no tournament points."))
    if others:
        sentence = ngettext(
            "%(names)s did not play to the end, and gets no tournament points.",
            "%(names)s did not play to the end, and get no tournament points.",
            len(others),
        )
        names = [isolated(subject(player_name(seat.name))) for seat in others]
        said.append(sentence % {"names": listing(names)})
    return sentences(said)


@register.filter
def shown_name(tournament: Tournament, request: HttpRequest) -> str:
    return as_shown(tournament, hidden_from(request)).name


@register.simple_tag(takes_context=True)
def listed_tournaments(context: template.Context) -> list[Tournament]:
    listed = UNFINISHED.filter(listed=True, door_closed=False)[:LISTED_SHOWN]
    return [each for each in listed if each.name not in hidden_from(context["request"])]


@register.simple_tag
def own_tournaments(request: HttpRequest) -> list[Tournament]:
    """Those that somebody runs or plays in, and that are not over."""
    is_theirs = Identity.of_request(request).lookup()
    entered = Entrant.objects.filter(is_theirs, tournament=OuterRef("pk"), removed=False)
    own = UNFINISHED.filter(is_theirs | Exists(entered))
    return [as_shown(each, hidden_from(request)) for each in own]
