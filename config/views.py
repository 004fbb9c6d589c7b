"""The site's own answers: its health, and its page for a fault."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.runtime.database import OUTAGES, drop_dead_connections
from matches.workers import sweeper


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the database answers and turns are being swept; otherwise 503."""
    try:
        checks = {"database": "ok", "turn_clock": "late" if sweeper.is_late() else "ok"}
    except OUTAGES:
        drop_dead_connections()
        checks = {"database": "unavailable", "turn_clock": "unknown"}
    healthy = set(checks.values()) == {"ok"}
    summary = {"status": "ok" if healthy else "failing"}
    return JsonResponse(summary | checks, status=200 if healthy else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    """503, which is safe to retry, if the database was away for a view or any middleware."""
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    drop_dead_connections()
    # Rendered without the request, whose user would have to come from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})
