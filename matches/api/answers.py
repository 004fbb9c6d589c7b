"""Turning results and failures into JSON."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja.errors import HttpError, ValidationError
from pydantic_core import to_json

from matches.refusals import BadRequest, BadToken, Refusal, ServerError, Unavailable
from matches.runtime import limits
from matches.runtime.database import OUTAGES

logger = logging.getLogger(__name__)

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
HOW_TO_AUTHORIZE = (
    "Send this match's seat token, or the key of an agent seated in it, "
    "as Authorization: Bearer TOKEN."
)


def answer(content: Any, status: int = 200, headers: dict[str, str] = HEADERS) -> HttpResponse:
    """Straight to JSON: checking every state against its schema again would cost each move."""
    body = to_json(content)
    headers = headers | {"Content-Length": str(len(body))}
    return HttpResponse(body, "application/json", status, headers=headers)


def refuse(request: HttpRequest | None, error: Exception | type[Exception]) -> HttpResponse:
    refusal = _as_refusal(error)
    return answer({"error": reason_for(refusal)}, refusal.status, HEADERS | refusal.headers)


def reason_for(refusal: Refusal) -> dict[str, Any]:
    return {"code": refusal.code, "message": refusal.message, **refusal.details}


def bad_fields(problems: Iterable[Mapping[str, Any]]) -> BadRequest:
    return BadRequest(" ".join(map(_name_the_field, problems)))


def _as_refusal(error: Exception | type[Exception]) -> Refusal:
    match error:
        case BadToken() if error.message == BadToken().message:
            return BadToken(f"{error.message} {HOW_TO_AUTHORIZE}")
        case Refusal():
            return error
        case HttpError(__cause__=Refusal() as cause):
            # Ninja wraps whatever the parser raises.
            return cause
        case ValidationError():
            return bad_fields(error.errors)
    if isinstance(error, OUTAGES):
        logger.warning("The database is unavailable: %s", error)
        return Unavailable()
    logger.exception("An API call failed.")
    return ServerError()


def _name_the_field(problem: Mapping[str, Any]) -> str:
    field = next(part for part in reversed(problem["loc"]) if isinstance(part, str))
    complaint = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return f"{field}: {'required' if problem['type'] == 'missing' else complaint}."


def place_to_wait(request: HttpRequest, wait: float) -> AbstractContextManager[None]:
    return limits.waiting(request.META["REMOTE_ADDR"]) if wait else nullcontext()
