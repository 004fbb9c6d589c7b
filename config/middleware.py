import logging

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from matches.database import OUTAGES

logger = logging.getLogger(__name__)

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    """No inline script or style, and nothing from another origin."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class DatabaseOutageMiddleware(MiddlewareMixin):
    """Answers 503, which is safe to retry, while the database is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES):
            return None
        logger.warning("The database is unavailable: %s", error)
        # Rendered without the request, whose user would have to come from the database.
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})
