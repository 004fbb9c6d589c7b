"""The person behind a browser: who they are, and what they are called."""

from importlib import import_module
from urllib.parse import quote, unquote

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from matches.identity import credentials
from matches.identity.cookies import forget, recall, remember
from matches.identity.hooks import account_hooks
from matches.identity.names import MAX_NAME_LENGTH, clean_name, goes_by, made_up_name, name_key
from matches.identity.players import GUEST_COOKIE, Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import PlayerReport, Seat
from matches.refusals import Suspended

NAME_COOKIE = "name"


def request_from(cookies: dict[str, str]) -> HttpRequest:
    """For a socket, which asks afresh whose it is whenever that may have changed."""
    request = HttpRequest()
    request.COOKIES = cookies
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(cookies.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return request


def is_suspended(request: HttpRequest) -> bool:
    """Signed in to an account that an admin has since deactivated."""
    if request.user.is_authenticated or not (refused_id := request.session.get(auth.SESSION_KEY)):
        return False
    return auth.get_user_model().objects.filter(pk=refused_id, is_active=False).exists()


def usual_name(request: HttpRequest) -> str:
    """An account's name; for a guest, the last one they typed or one made up for them."""
    if request.user.is_authenticated:
        return request.user.get_username()[:MAX_NAME_LENGTH]
    remembered = clean_name(unquote(recall(request.COOKIES, NAME_COOKIE)))[:MAX_NAME_LENGTH]
    guest = Identity.of_request(request)
    if remembered and not _was_replaced(remembered, guest):
        return remembered
    return made_up_name(guest.guest_digest)


def _was_replaced(name: str, guest: Identity) -> bool:
    """By an admin, so the site must not offer it again."""
    upheld = PlayerReport.about(guest).filter(status=PlayerReport.Status.RENAMED)
    return any(goes_by(each, {name_key(name)}) for each in upheld.values_list("name", flat=True))


def seat_request(request: HttpRequest, typed_name: str = "", request_key: str = "") -> SeatRequest:
    who = Identity.of_request(request)
    if not who.user_id and PlayerReport.suspending(who).exists():
        raise Suspended
    name = usual_name(request) if who.user_id or not typed_name else typed_name
    return SeatRequest(who, Seat.Kind.HUMAN, name, request_key)


def remember_name(response: HttpResponse, typed_name: str) -> None:
    if typed_name:
        remember(response, NAME_COOKIE, quote(typed_name))


def forget_browser(response: HttpResponse, leaving: Identity) -> HttpResponse:
    """Whoever uses this computer next is a new guest, with no seats and no name.

    They are still kept out of wherever its last person has just been removed from, and a
    suspension stays.
    """
    for cookie in (GUEST_COOKIE, NAME_COOKIE):
        forget(response, cookie)
    secret = credentials.new_secret()
    next_guest = Identity(guest_digest=credentials.digest(secret))
    if True in [hook.keep_out(leaving, next_guest) for hook in account_hooks()]:
        remember(response, GUEST_COOKIE, secret)
    return response
