from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from matches.identity import cookies, credentials
from matches.identity.players import GUEST_COOKIE
from matches.refusals import NoSuchMatch, Refusal
from matches.runtime import limits

NEW_GUEST = "matches.new_guest"


class GuestMiddleware(MiddlewareMixin):
    """Gives each browser an id before its first form, so a double click is one guest's.

    It is a cookie of its own: the session's key changes at sign-in, and needs a database row.
    """

    def process_request(self, request: HttpRequest) -> None:
        if not credentials.could_be_ours(cookies.recall(request.COOKIES, GUEST_COOKIE)):
            guest = request.META[NEW_GUEST] = credentials.new_secret()
            request.COOKIES[cookies.tagged(GUEST_COOKIE)] = guest

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_chosen = cookies.tagged(GUEST_COOKIE) in response.cookies
        # A form posted from another site comes without the cookie, and must not replace it.
        if NEW_GUEST in request.META and response.status_code < 400 and not is_chosen:
            cookies.remember(response, GUEST_COOKIE, request.META[NEW_GUEST])
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Holds pages to the request limit, and shows any unhandled refusal as an error page."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            limits.spend(limits.REQUESTS, request.META["REMOTE_ADDR"])
        except Refusal as refusal:
            return error_page(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_page(request, error) if isinstance(error, Refusal) else None


def error_page(request: HttpRequest | None, refusal: Refusal) -> HttpResponse:
    """Without the request it needs no database, and so is quick enough for a crowd."""
    heading = (
        gettext("No such table")
        if isinstance(refusal, NoSuchMatch)
        else gettext("That did not work")
    )
    context = {"heading": heading, "explanation": refusal.message}
    page = render_to_string("error.html", context, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
