"""The routes under /api/agents that test, host and unhost a source."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from pydantic import BeforeValidator, ConfigDict, Field

from bots.hosting.limits import SOURCE_CHARACTERS
from bots.hosting.trial import most_games
from lobby.workshop import hosting, sources
from lobby.workshop.sharing import Asker
from matches.api.answers import answer
from matches.api.auth import agent_of
from matches.api.handler import takes_large_body
from matches.api.openapi import TOKEN_REQUIRED, Routes, answers
from matches.api.schemas import WHOLE, Shape, StrategyName
from matches.game.strategies import DEFAULT_STRATEGY
from matches.models import Agent
from matches.refusals import BadRequest, BadToken
from matches.runtime import database

routes = Routes(tags=["hosting"])

EXAMPLE = 'def choose(state):\n    return max(state["you"]["hand"])\n'


def _source(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be the text of a file with choose(state)")
    return sources.tidy(value)


Source = Annotated[str, Field(max_length=SOURCE_CHARACTERS), BeforeValidator(_source)]


class HostBody(Shape):
    model_config = ConfigDict(json_schema_extra={"example": {"source": EXAMPLE}})

    source: Source


class TrialBody(HostBody):
    against: StrategyName = DEFAULT_STRATEGY
    games: Annotated[int, Field(ge=1), WHOLE] | None = None
    """100 if missing. At most 1,000; 100 against `master`, and 10 against `perfect`."""
    seed: Annotated[int, WHOLE] | None = None
    """It repeats the decks, and both sides' random numbers."""


class FirstFault(Shape):
    message: str
    line: int | None


class Tested(Shape):
    games: int
    """Fewer than were asked for, if the bot used up its time."""
    won: int
    drawn: int
    lost: int
    faults: int
    first_fault: FirstFault | None
    printed: str


class Unhosted(Shape):
    name: str


class Hosted(Unhosted):
    version: int


@routes.post("/agents/test", response=answers(200, Tested, 403, 422))
@takes_large_body
async def try_source(request: HttpRequest, body: TrialBody) -> HttpResponse:
    """Play a source against a house strategy. Nothing is kept."""
    most = most_games(body.against)
    games = body.games or min(sources.GAMES, most)
    if games > most:
        raise BadRequest(f"games: at most {most:,} against {body.against}, not {games:,}.")
    trial = await sources.try_out(body.source, Asker.of(request), body.against, games, body.seed)
    fault, fields = trial.first_fault, ("games", "won", "drawn", "lost", "faults", "printed")
    told = {field: getattr(trial.record, field) for field in fields}
    return answer(told | {"first_fault": fault and {"message": fault.message, "line": fault.line}})


@routes.post(
    "/agents/host", response=answers(200, Hosted, 401, 403, 422), openapi_extra=TOKEN_REQUIRED
)
@takes_large_body
async def host_agent(request: HttpRequest, body: HostBody) -> HttpResponse:
    """The server plays this agent from now on. The same source again is no new version."""
    agent = await _agent(request)
    await sources.check_that_it_plays(body.source, Asker.of(request))
    program = await database.write(hosting.host, agent, body.source)
    return answer({"name": agent.name, "version": program.version})


@routes.post("/agents/unhost", response=answers(200, Unhosted, 401), openapi_extra=TOKEN_REQUIRED)
async def unhost_agent(request: HttpRequest) -> HttpResponse:
    """It finishes its matches, and takes no more."""
    agent = await _agent(request)
    await database.write(hosting.unhost, agent)
    return answer({"name": agent.name})


async def _agent(request: HttpRequest) -> Agent:
    if agent := await agent_of(request):
        return agent
    raise BadToken("Send a registered agent's key as the bearer. This one is not, or is revoked.")
