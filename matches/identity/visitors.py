"""The person behind a browser, as one who takes seats."""

from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse

from matches.identity.cookies import recall, remember
from matches.identity.names import MAX_NAME_LENGTH, clean_name, made_up_name
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat

NAME_COOKIE = "name"


def usual_name(request: HttpRequest) -> str:
    """An account's name; for a guest, the last one they typed or one made up for them."""
    if request.user.is_authenticated:
        return request.user.get_username()[:MAX_NAME_LENGTH]
    remembered = clean_name(unquote(recall(request.COOKIES, NAME_COOKIE)))[:MAX_NAME_LENGTH]
    return remembered or made_up_name(Identity.of_request(request).guest_digest)


def seat_request(request: HttpRequest, typed_name: str = "", request_key: str = "") -> SeatRequest:
    name = usual_name(request) if request.user.is_authenticated or not typed_name else typed_name
    return SeatRequest(Identity.of_request(request), Seat.Kind.HUMAN, name, request_key)


def remember_name(response: HttpResponse, typed_name: str) -> None:
    if typed_name:
        remember(response, NAME_COOKIE, quote(typed_name))
