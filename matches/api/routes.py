from asyncio import to_thread
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja.decorators import decorate_view
from ninja.errors import HttpError, ValidationError

from matches import services
from matches.api import openapi, schemas, turns
from matches.api.answers import answer, place_to_wait, refuse
from matches.api.auth import bearer, identity_of, seat_request, token_for
from matches.api.openapi import BODY_OPTIONAL, REPEATABLE, TOKEN_OPTIONAL, TOKEN_REQUIRED, answers
from matches.api.parsing import LenientParser
from matches.api.schemas import Wait
from matches.game.state import Log, State
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.live import hub
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot, load, require_code
from matches.runtime import database, limits
from matches.services.challenges import spend_challenge

View = Callable[..., Awaitable[HttpResponse]]

api = openapi.DocumentedAPI(
    title="Lantern Auction API",
    description=openapi.DESCRIPTION,
    urls_namespace="api",
    parser=LenientParser(),
    docs=openapi.SiteSwagger(),
    default_router=openapi.Routes(),
)
for failure in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(failure, refuse)
api.add_router("", turns.routes)


def checked_before_the_body(
    check: Callable[[str, Identity], Awaitable[None]],
) -> Callable[[View], View]:
    """A wrong code or token is named before a bad body, which Ninja would report first."""

    def decorator(run: View) -> View:
        @wraps(run)
        async def view(request: HttpRequest, code: str) -> HttpResponse:
            response = await run(request, code=code)
            if response.status_code == 400:
                await check(code, await identity_of(request))
            return response

        return view

    return decorate_view(decorator)


async def _match_exists(code: str, identity: Identity) -> None:
    await database.read(load, code)


async def _holds_seat(code: str, identity: Identity) -> None:
    (await database.read(load, code)).require_seat(identity)


async def _attempted_a_move(code: str, identity: Identity) -> None:
    await database.write(services.come_back, code, identity)


@api.get("/matches", response=answers(200, schemas.OpenTables))
async def list_tables(
    request: HttpRequest, limit: schemas.Limit = 50, offset: schemas.Offset = 0
) -> HttpResponse:
    """Listed tables with a free seat, newest first."""
    page = Match.objects.open_to_join()[offset : offset + limit]
    return answer({"matches": await database.read(lambda: [_open_table(row) for row in page])})


@api.post(
    "/matches",
    response=answers(201, schemas.Seated, 401, 409),
    openapi_extra=TOKEN_OPTIONAL | BODY_OPTIONAL | REPEATABLE,
)
async def create_table(request: HttpRequest, body: schemas.CreateBody) -> HttpResponse:
    """Make a table, and take its first seat as the host."""
    await limits.aspend(limits.NEW_TABLES, request.META["REMOTE_ADDR"])
    host = await seat_request(request, body.name)
    options = services.TableOptions(**body.model_dump(exclude={"name", "agents"}))
    for name in body.agents:
        await to_thread(spend_challenge, host.identity, request.META["REMOTE_ADDR"], name)
    create = partial(services.create_table, host, options)
    if body.agents:
        create = partial(services.create_table_with_agents, host, options, body.agents)
    snapshot, seat = await database.write(create)
    return _seated(request, host, snapshot, seat, status=201)


@api.post(
    "/matches/{code}/join",
    response=answers(200, schemas.Seated, 401, 403, 409),
    openapi_extra=TOKEN_OPTIONAL | BODY_OPTIONAL | REPEATABLE,
)
@checked_before_the_body(_match_exists)
async def join(request: HttpRequest, code: str, body: schemas.JoinBody) -> HttpResponse:
    """Take a seat. With the token or agent key of a seat here, get that seat back."""
    await limits.aspend(limits.JOINS, request.META["REMOTE_ADDR"])
    player = await seat_request(request, body.name)
    return _seated(request, player, *await database.write(services.join, code, player))


@api.post(
    "/matches/{code}/bots",
    response=answers(200, State, 401, 403, 409),
    openapi_extra=TOKEN_REQUIRED | BODY_OPTIONAL,
)
@checked_before_the_body(_holds_seat)
async def add_bot(request: HttpRequest, code: str, body: schemas.BotBody) -> HttpResponse:
    """Seat a house bot. Host only."""
    identity = await identity_of(request)
    return _state(await database.write(services.add_bot, code, identity, body.strategy), identity)


@api.post(
    "/matches/{code}/agents",
    response=answers(200, State, 401, 403, 409),
    openapi_extra=TOKEN_REQUIRED,
)
@checked_before_the_body(_holds_seat)
async def add_agent(request: HttpRequest, code: str, body: schemas.AgentBody) -> HttpResponse:
    """Seat an agent that is online. Host only, and safe to repeat."""
    identity = await identity_of(request)
    await to_thread(spend_challenge, identity, request.META["REMOTE_ADDR"], body.name)
    return _state(await database.write(services.add_agent, code, identity, body.name), identity)


@api.post(
    "/matches/{code}/start",
    response=answers(200, State, 401, 403, 409),
    openapi_extra=TOKEN_REQUIRED | BODY_OPTIONAL,
)
@checked_before_the_body(_holds_seat)
async def start(request: HttpRequest, code: str, body: schemas.StartBody) -> HttpResponse:
    """Start the match. Host only."""
    identity = await identity_of(request)
    return _state(await database.write(services.start, code, identity, fill=body.fill), identity)


@api.post(
    "/matches/{code}/leave", response=answers(200, State, 401, 409), openapi_extra=TOKEN_REQUIRED
)
async def leave(request: HttpRequest, code: str) -> HttpResponse:
    """Before the start this frees your seat. Afterwards the clock plays it, until you move."""
    identity = await identity_of(request)
    return _state(await database.write(services.leave, code, identity), identity)


@api.get("/matches/{code}/state", response=answers(200, State, 401), openapi_extra=TOKEN_OPTIONAL)
async def state(request: HttpRequest, code: str, since: int = 0, wait: Wait = 0) -> HttpResponse:
    """The match as you may see it. `wait` holds the answer until the version passes `since`."""
    identity = await identity_of(request)
    with _following(request, code, wait) as feed:
        snapshot = await feed.refresh()
        if bearer(request):
            snapshot.require_seat(identity)
        snapshot = await feed.until(snapshot, lambda latest: latest.match.version > since, wait)
    return _state(snapshot, identity)


@api.post(
    "/matches/{code}/move",
    response=answers(200, State, 401, 409, 422),
    openapi_extra=TOKEN_REQUIRED,
)
@checked_before_the_body(_attempted_a_move)
async def move(
    request: HttpRequest, code: str, body: schemas.MoveBody, wait: Wait = 0
) -> HttpResponse:
    """Bid a card. `wait` holds the answer until that round is resolved. Safe to repeat."""
    identity = await identity_of(request)
    with _following(request, code, wait) as feed:
        snapshot = await database.write(services.place_bid, code, identity, body.round, body.card)
        snapshot = await feed.until(snapshot, lambda latest: latest.match.round > body.round, wait)
    return _state(snapshot, identity)


@api.get("/matches/{code}/log", response=answers(200, Log))
async def log(request: HttpRequest, code: str) -> HttpResponse:
    """The public record of a match. Its deck and salt appear once it is over."""
    return answer(await database.read(lambda: load(code).log()))


@contextmanager
def _following(request: HttpRequest, code: str, wait: float) -> Iterator[hub.Feed[Snapshot]]:
    with place_to_wait(request, wait), hub.follow(require_code(code)) as feed:
        yield feed


def _state(snapshot: Snapshot, identity: Identity) -> HttpResponse:
    return answer(snapshot.state(snapshot.seat_of(identity)))


def _seated(
    request: HttpRequest, player: SeatRequest, snapshot: Snapshot, seat: Seat, status: int = 200
) -> HttpResponse:
    code = snapshot.match.code
    token = token_for(request, player, code, seat)
    seated = {"code": code, "seat": seat.number, "token": token, "state": snapshot.state(seat)}
    return answer(seated, status)


def _open_table(match: Match) -> dict[str, Any]:
    return {
        "code": match.code,
        "status": match.status,
        "seat_count": match.seat_count,
        "seats": [
            {"seat": seat.number, "name": seat.name, "kind": seat.kind}
            for seat in match.seats.all()
        ],
        "turn_ms": match.turn_ms,
        "auto_start": match.auto_start,
    }
