from typing import Any

from django import template

from lobby.history.profiles import Profile
from lobby.tournaments.history import placings
from lobby.tournaments.models import Entrant

register = template.Library()

PLACINGS_SHOWN = 10


@register.inclusion_tag("tournaments/of_profile.html")
def tournaments_of(profile: Profile) -> dict[str, Any]:
    """Unlisted ones show only to their entrant, as unlisted matches do."""
    entries = Entrant.objects.filter(profile.is_sitter).order_by("-pk")
    if not profile.is_own:
        entries = entries.filter(tournament__listed=True)
    earlier = entries.select_related("tournament")[PLACINGS_SHOWN:]
    return {"placings": placings(entries[:PLACINGS_SHOWN]), "earlier": earlier}
