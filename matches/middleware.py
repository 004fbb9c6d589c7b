from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from matches.identity import cookies, credentials
from matches.identity.players import GUEST_COOKIE
from matches.refusals import NoSuchMatch, Refusal
from matches.runtime import limits

View = Callable[[HttpRequest], HttpResponse]


class GuestMiddleware:
    """Gives each browser an id before its first form, so a double click is one guest's.

    It is a cookie of its own: the session's key changes at sign-in, and needs a database row.
    """

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if credentials.could_be_ours(cookies.recall(request.COOKIES, GUEST_COOKIE)):
            return self.get_response(request)
        guest = request.COOKIES[cookies.tagged(GUEST_COOKIE)] = credentials.new_secret()
        response = self.get_response(request)
        # A form posted from another site comes without the cookie, and must not replace it.
        if response.status_code < 400:
            cookies.remember(response, GUEST_COOKIE, guest)
        return response


class RefusalMiddleware:
    """Holds pages to the request limit, and shows any unhandled refusal as an error page."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            limits.spend(limits.REQUESTS, request.META["REMOTE_ADDR"])
        except Refusal as refusal:
            return _error_page(request, refusal)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _error_page(request, error) if isinstance(error, Refusal) else None


def _error_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    heading = "No such table" if isinstance(refusal, NoSuchMatch) else "That did not work"
    context = {"heading": heading, "explanation": refusal.message}
    page = render_to_string("error.html", context, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
