"""The person behind a browser: who they are, and what they are called."""

from importlib import import_module
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from matches.identity.cookies import recall, remember
from matches.identity.names import MAX_NAME_LENGTH, clean_name, made_up_name
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Seat

NAME_COOKIE = "name"


class Viewer(NamedTuple):
    identity: Identity
    is_suspended: bool = False
    """Signed in to an account that an admin has since deactivated."""

    @classmethod
    def of_request(cls, request: HttpRequest) -> Self:
        identity = Identity.of_request(request)
        refused_id = not identity.user_id and request.session.get(auth.SESSION_KEY)
        if not refused_id:
            return cls(identity)
        accounts = auth.get_user_model().objects
        return cls(identity, accounts.filter(pk=refused_id, is_active=False).exists())

    @classmethod
    def of_cookies(cls, cookies: dict[str, str]) -> Self:
        request = HttpRequest()
        request.COOKIES = cookies
        store = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = store(cookies.get(settings.SESSION_COOKIE_NAME))
        request.user = auth.get_user(request)
        return cls.of_request(request)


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
