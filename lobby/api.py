"""The API's routes for who is online and who is best."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from lobby.agents import online
from lobby.ratings.models import Rating
from matches.api.answers import answer
from matches.api.openapi import Routes, answers
from matches.api.schemas import Limit, Offset, Shape
from matches.game.table import Kind
from matches.runtime import database

routes = Routes()


class OnlineAgent(Shape):
    name: str
    rating: int
    busy: bool
    """It is in as many matches as it takes."""


class OnlineAgents(Shape):
    agents: list[OnlineAgent]


class Row(Shape):
    rank: int
    name: str
    kind: Kind
    strategy: str | None
    rating: int
    matches: int
    provisional: bool


class Leaderboard(Shape):
    rows: list[Row]


@routes.get("/agents", response=answers(200, OnlineAgents))
async def online_agents(request: HttpRequest) -> HttpResponse:
    """The agents that are online: those with room first, and then the best."""
    agents = await database.read(online.agents)
    listed = [{"name": a.name, "rating": a.rating.points, "busy": a.is_busy} for a in agents]
    return answer({"agents": listed})


@routes.get("/leaderboard", response=answers(200, Leaderboard))
async def leaderboard(request: HttpRequest, limit: Limit = 50, offset: Offset = 0) -> HttpResponse:
    """People, agents and house bots, best first. Provisional ratings come after the others."""
    ranked = Rating.objects.ranked().select_related("user", "agent")
    ratings = await database.read(list, ranked[offset : offset + limit])
    return answer({"rows": [_row(*ranking) for ranking in enumerate(ratings, offset + 1)]})


def _row(rank: int, rating: Rating) -> dict[str, Any]:
    return {
        "rank": rank,
        "name": str(rating),
        "kind": rating.kind.value,
        "strategy": rating.strategy,
        "rating": rating.points,
        "matches": rating.matches,
        "provisional": rating.is_provisional,
    }
