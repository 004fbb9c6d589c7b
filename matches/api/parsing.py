"""Reading JSON as people really send it."""

import json
import reprlib
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from matches.game.rules import MAX_SEATS
from matches.game.strategies import STRATEGIES, read_strategy
from matches.game.words import listing
from matches.identity.names import MAX_NAME_LENGTH, clean_name
from matches.refusals import BadRequest

MAX_NESTING = 8
MAX_DIGITS = 100
EXAMPLE = '{"name": "Ada"}'


class LenientParser(Parser):
    """A body is JSON whatever its Content-Type says, and a null is a field left out."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            # Given bytes, `loads` sees to byte-order marks and UTF-16.
            body = json.loads(request.body) if request.body.strip() else {}
            too_deep = any(depth > MAX_NESTING for depth in _depths(body, 1))
        except UnicodeDecodeError:
            raise BadRequest("body: not valid UTF-8. Save or send it in that encoding.") from None
        except RecursionError:
            too_deep = True
        except ValueError as error:
            # A shell or an HTTP library often sends something other than what was typed.
            arrived = reprlib.repr(request.body.decode(errors="replace"))
            raise BadRequest(
                f"body: not valid JSON. {error}. Send an object, such as {EXAMPLE}, not {arrived}."
            ) from None
        if too_deep:
            raise BadRequest(f"body: nested more than {MAX_NESTING} deep.")
        if not isinstance(body, dict):
            raise BadRequest(f"body: must be a JSON object, such as {EXAMPLE}.")
        return tidy_fields(body)


def tidy_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in fields.items() if value is not None}


def _depths(value: object, depth: int) -> Iterator[int]:
    if isinstance(value, dict | list):
        yield depth
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _depths(inner, depth + 1)


def whole_number(value: object) -> int:
    """7, 7.0 and "7" are all seven; true and 7.5 are not numbers of anything."""
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        try:
            number = Decimal(value)
            if number.adjusted() < MAX_DIGITS and number == number.to_integral_value():
                return int(number)
        except (InvalidOperation, OverflowError, ValueError):
            pass
    raise ValueError("must be a whole number")


def seat_name(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text")
    name = clean_name(value)
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"must be at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    return name


def strategy_name(value: object) -> str:
    if isinstance(value, str) and (name := read_strategy(value)):
        return name
    raise ValueError(
        f"must be one of the strategies {listing(list(STRATEGIES))}, not {reprlib.repr(value)}"
    )


def bot_list(value: object) -> object:
    """Pydantic would refuse the same, in words that show no way out."""
    if not isinstance(value, list) or len(value) >= MAX_SEATS:
        raise ValueError(f'must be a list of up to {MAX_SEATS - 1} strategies, such as ["house"]')
    return value
