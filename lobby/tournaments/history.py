"""A player's tournaments, for their profile and their data download."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from lobby.models import User
from lobby.tournaments.display import points_label
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.overview import overview_of


class Placing(NamedTuple):
    tournament: Tournament
    name: str
    rank: int | None
    """None for whoever was removed."""
    entrants: int
    points: str


def placings(entries: QuerySet[Entrant]) -> list[Placing]:
    found = []
    for each in entries.select_related("tournament"):
        ranks, points = overview_of(each.tournament).ranks, points_label(each.points)
        found.append(Placing(each.tournament, each.name, ranks.get(each.pk), len(ranks), points))
    return found


def tournaments_of(user: User) -> dict[str, Any]:
    entries = Entrant.objects.filter(Q(user=user) | Q(agent__owner=user))
    return {
        "entered": [
            each._asdict() | {"tournament": each.tournament.name, "code": each.tournament.code}
            for each in placings(entries)
        ],
        "organised": list(
            Tournament.objects.filter(user=user).values("code", "name", "created_at")
        ),
    }
