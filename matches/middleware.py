from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from matches import credentials
from matches.callers import GUEST_COOKIE
from matches.refusals import NoSuchMatch, Refusal

COOKIE_LIFE = timedelta(days=400)


def remember(response: HttpResponse, name: str, value: str) -> None:
    """Set a cookie that lasts as long as browsers allow, out of the reach of scripts."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax")


class GuestMiddleware(MiddlewareMixin):
    """Gives each browser an id before its first form, so a double click is one guest's.

    It is a cookie of its own: the session's key changes at sign-in, and needs a database row.
    """

    def process_request(self, request: HttpRequest) -> None:
        if not request.COOKIES.get(GUEST_COOKIE):
            request.COOKIES[GUEST_COOKIE] = request.META["NEW_GUEST"] = credentials.new_secret()

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A form posted from another site comes without the cookie, and must not replace it.
        if "NEW_GUEST" in request.META and response.status_code < 400:
            remember(response, GUEST_COOKIE, request.META["NEW_GUEST"])
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page's view left unhandled as an error page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        heading = "No such table" if isinstance(error, NoSuchMatch) else "That did not work"
        context = {"heading": heading, "explanation": error.message}
        response = render(request, "error.html", context, status=error.status)
        for name, value in error.headers.items():
            response[name] = value
        return response
