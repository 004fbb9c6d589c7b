"""A cookie that tells the offline page who is signed in.

That page can be the first that a player sees after signing in, so the cookie is set by the answer
to the sign-in itself. It only chooses where the browser keeps sales: the server never trusts it.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from bidder.history import account_key

NOTE = "bidder.account"


def cookie_name() -> str:
    """Servers on one host share its cookies, so this is as much one server's as the session's."""
    return f"bidder_{settings.SESSION_COOKIE_NAME}"


def note_account(request: HttpRequest, user: AbstractUser | AnonymousUser, **kwargs: Any) -> None:
    request.META[NOTE] = "" if isinstance(user, AnonymousUser) else account_key(user)


def note_nobody(request: HttpRequest, **kwargs: Any) -> None:
    note_account(request, AnonymousUser())


class AccountCookieMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        key = request.META.get(NOTE)
        if key:
            response.set_cookie(
                cookie_name(),
                key,
                max_age=request.session.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        elif key is not None and cookie_name() in request.COOKIES:
            response.delete_cookie(cookie_name(), samesite="Lax")
        return response
