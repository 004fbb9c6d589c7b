from typing import Any

from django import template
from django.http import HttpRequest

from matches.identity.players import Identity
from replay.puzzles import picks
from replay.puzzles.daily import NUMBERS
from replay.puzzles.views import calendar_of

register = template.Library()


@register.simple_tag
def todays_puzzles(request: HttpRequest) -> dict[str, Any]:
    """How the reader stands, for the home page."""
    player, calendar = Identity.of_request(request), calendar_of(request)
    if not picks.has_any(player):
        return {"count": len(NUMBERS)}
    [today] = picks.scores(player, calendar.today, calendar.today)
    return {"count": len(NUMBERS), "today": today, "streak": picks.streak(player, calendar)}
