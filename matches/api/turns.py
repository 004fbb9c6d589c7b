"""The whole life of an agent in one call."""

from contextlib import AsyncExitStack
from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import ValidationError

from matches import services
from matches.api import schemas
from matches.api.answers import answer, bad_fields, place_to_wait, reason_for
from matches.api.auth import agent_of, bearer
from matches.api.openapi import BODY_OPTIONAL, TOKEN_REQUIRED, Routes, answers
from matches.api.parsing import tidy_fields
from matches.api.schemas import Wait
from matches.identity import credentials
from matches.identity.players import Identity
from matches.live import inboxes, presence
from matches.refusals import BadRequest, BadToken, Refusal, SeatIsHosted
from matches.runtime import database, limits
from matches.runtime.database import SharedRead

routes = Routes()
_group_of_token = SharedRead(credentials.groups_of)

_gates = limits.Gates(16)
"""A call holds its group's while it works, and never while it waits for news."""


@routes.post(
    "/turns",
    response=answers(200, schemas.Turns, 401, 409),
    openapi_extra=TOKEN_REQUIRED | BODY_OPTIONAL,
)
async def take_turns(request: HttpRequest, body: schemas.TurnsBody, wait: Wait = 0) -> HttpResponse:
    """Bid in any of your matches, and wait until you owe a bid or one of them ends."""
    digest = credentials.digest(bearer(request))
    async with AsyncExitStack() as call:
        call.enter_context(place_to_wait(request, wait))
        if agent := await agent_of(request):
            attending = presence.attending(agent, body.accept, body.ladder, digest)
            await call.enter_async_context(attending)
            player, group, key_digest = Identity(agent_id=agent.pk), "registered agents", digest
        elif not (issued_for := await _group_of_token(digest)):
            raise BadToken("Send an agent's key or an entry's token as the bearer.")
        elif body.accept:
            raise BadRequest("accept: only a registered agent can be online. Send its key.")
        else:
            player, group, key_digest = Identity(token_digest=digest), issued_for, ""

        async with _gates[group]:
            inbox = call.enter_context(inboxes.follow(player, key_digest))
            refused = await _play(player, body.moves)
            await inbox.refresh()
        # Not before, so that a program which has just been replaced can finish its matches.
        if agent and agent.is_hosted and body.accept and not inbox.versions():
            raise SeatIsHosted(
                f"The server plays {agent.name}. To play it from here, first run "
                "lantern-bot --unhost, or POST /api/agents/unhost."
            )
        await inbox.wait(0 if refused else wait)
    return answer({"turns": inbox.turns(), "playing": [*inbox.versions()], "refused": refused})


async def _play(player: Identity, sent: list[Any]) -> list[dict[str, Any]]:
    """Returns those that were refused."""
    moves = [_read_move(each) for each in sent]
    bids = [(move.code, move.round, move.card) for move in moves if not isinstance(move, Refusal)]
    placed = iter(await database.write(services.place_bids, player, bids) if bids else ())
    outcomes = (move if isinstance(move, Refusal) else next(placed) for move in moves)
    return [
        {"code": _code_in(each), "error": reason_for(outcome)}
        for each, outcome in zip(sent, outcomes, strict=True)
        if isinstance(outcome, Refusal)
    ]


def _read_move(sent: object) -> schemas.TurnMove | Refusal:
    if not isinstance(sent, dict):
        return BadRequest('moves: each is an object with "code", "round" and "card".')
    try:
        return schemas.TurnMove.model_validate(tidy_fields(sent))
    except ValidationError as error:
        return bad_fields(error.errors())


def _code_in(sent: object) -> str | None:
    code = tidy_fields(sent).get("code") if isinstance(sent, dict) else None
    # JSON can carry half of a surrogate pair in, but not out again.
    return code.encode(errors="replace").decode() if isinstance(code, str) else None
