"""The routes under /api/tournaments."""

from asyncio import to_thread

from django.http import HttpRequest, HttpResponse

from lobby.tournaments import schemas
from lobby.tournaments.models import Entrant
from lobby.tournaments.overview import TOURNAMENTS, Overview, load, require_code
from lobby.tournaments.refusals import NotOrganiser, Removed
from lobby.tournaments.schemas import TournamentState, entry_state, state_of, why_out
from lobby.tournaments.services import entries, organising, rounds
from lobby.workshop import sources
from lobby.workshop.sharing import Asker
from matches.api.answers import answer, place_to_wait
from matches.api.auth import bearer, identity_of, seat_request
from matches.api.handler import takes_large_body
from matches.api.openapi import (
    BODY_OPTIONAL,
    REPEATABLE,
    TOKEN_OPTIONAL,
    TOKEN_REQUIRED,
    Routes,
    answers,
)
from matches.api.schemas import Wait
from matches.identity import credentials
from matches.identity.players import Identity
from matches.live import hub
from matches.refusals import BadToken
from matches.runtime import database, limits

routes = Routes(tags=["tournaments"])


@routes.post(
    "/tournaments",
    response=answers(201, schemas.Organised, 401),
    openapi_extra=BODY_OPTIONAL | REPEATABLE,
)
async def create_tournament(request: HttpRequest, body: schemas.NewTournament) -> HttpResponse:
    """Make a tournament, and get the organiser's token."""
    await limits.aspend(organising.NEW_TOURNAMENTS, request.META["REMOTE_ADDR"])
    organiser = await seat_request(request, "")
    options = organising.Options(**body.model_dump(exclude={"name"}))
    made = await database.write(organising.create, organiser, body.name or "Tournament", options)
    state = await _state(made.code)
    return answer({"code": made.code, "token": made.organiser_token, "tournament": state}, 201)


@routes.get("/tournaments/{code}", response=answers(200, TournamentState))
async def tournament(
    request: HttpRequest, code: str, since: int = 0, wait: Wait = 0, from_round: int = 1
) -> HttpResponse:
    """`wait` holds the answer until the version passes `since`. `tables` begin at `from_round`."""
    with place_to_wait(request, wait), hub.follow_in(TOURNAMENTS, require_code(code)) as feed:
        latest = await feed.until(await feed.refresh(), lambda now: now.version > since, wait)
    return answer(await database.read(state_of, latest, from_round))


@routes.get(
    "/tournaments/{code}/entry",
    response=answers(200, schemas.EntryState, 401),
    openapi_extra=TOKEN_REQUIRED,
)
async def own_entry(
    request: HttpRequest, code: str, round: int = 0, wait: Wait = 0
) -> HttpResponse:
    """Your own standing. `wait` holds the answer until the round passes `round`, the tournament
    is settled, `why_out` changes, or you are found to have missed a match."""
    identity = await identity_of(request)

    def has_news(now: Overview) -> bool:
        why = why_out(_entry(now, identity))
        has_changed = why != why_out(_entry(first, identity))
        return now.seated_round > round or has_changed or why == Entrant.WhyOut.ABSENT

    with place_to_wait(request, wait), hub.follow_in(TOURNAMENTS, require_code(code)) as feed:
        first = await feed.refresh()
        latest = await feed.until(first, has_news, wait)
    return answer(entry_state(latest, _entry(latest, identity)))


def _entry(overview: Overview, identity: Identity) -> Entrant:
    entrant = overview.entrant_of(identity)
    if entrant is None:
        raise BadToken("Send an entrant's token, or the key of an agent that has entered.")
    return entrant


@routes.post(
    "/tournaments/{code}/join",
    response=answers(200, schemas.Entered, 401, 403, 409, 422),
    openapi_extra=TOKEN_OPTIONAL | BODY_OPTIONAL | REPEATABLE,
)
@takes_large_body
async def join_tournament(request: HttpRequest, code: str, body: schemas.Entry) -> HttpResponse:
    """Enter. With an entrant's token or its agent's key, get that entry back and undo a leave."""
    await limits.aspend(limits.JOINS, request.META["REMOTE_ADDR"])
    player = await seat_request(request, body.name)
    if body.source is None:
        entrant = await database.write(entries.join, code, player)
    else:
        await database.read(load, code)  # A wrong code is named before a bad source.
        await sources.check(body.source, Asker.of(request))
        entrant = await database.write(entries.join_with_source, code, player, body.source)
    token = entries.token_of(require_code(code), player.token_proof)
    if credentials.digest(token) != entrant.token_digest:
        token = bearer(request) or token
    return answer({"entrant": entrant.pk, "token": token, "tournament": await _state(code)})


@routes.post(
    "/tournaments/{code}/leave",
    response=answers(200, TournamentState, 401, 403),
    openapi_extra=TOKEN_REQUIRED,
)
async def leave_tournament(request: HttpRequest, code: str) -> HttpResponse:
    """Sit out until you join again. A match under way goes on."""
    entrant = _entry(await database.read(load, code), await identity_of(request))
    if entrant.removed:
        raise Removed
    await database.write(entries.leave, entrant)
    return answer(await _state(code))


@routes.post(
    "/tournaments/{code}/next",
    response=answers(200, TournamentState, 401, 403, 409),
    openapi_extra=TOKEN_REQUIRED,
)
async def next_round(request: HttpRequest, code: str, body: schemas.NextRound) -> HttpResponse:
    """Start that round. Organiser only, and safe to repeat."""
    await _require_organiser(request, code)
    # On a thread of its own: it pairs, and then makes a write for each table.
    await to_thread(database.borrowed_connection()(rounds.start_round), code, body.round)
    return answer(await _state(code))


@routes.post(
    "/tournaments/{code}/finish",
    response=answers(200, TournamentState, 401, 403),
    openapi_extra=TOKEN_REQUIRED,
)
async def finish_tournament(request: HttpRequest, code: str) -> HttpResponse:
    """No further round starts. Matches under way still count. Organiser only."""
    await _require_organiser(request, code)
    await database.write(organising.finish, code)
    return answer(await _state(code))


async def _require_organiser(request: HttpRequest, code: str) -> None:
    overview, identity = await database.read(load, code), await identity_of(request)
    if overview.tournament.is_run_by(identity):
        return
    raise NotOrganiser if overview.entrant_of(identity) else BadToken("Send the organiser's token.")


async def _state(code: str) -> dict[str, object]:
    return await database.read(lambda: state_of(load(code)))
