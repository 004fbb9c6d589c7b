import sys
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from config.middleware import POLICY
from matches.runtime.database import OUTAGES, drop_dead_connections


def server_error(request: HttpRequest) -> HttpResponse:
    """503, which is safe to retry, if the database was away for a view or any middleware."""
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    drop_dead_connections()
    # Rendered without the request, whose user would have to come from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})


def too_busy() -> HttpResponse:
    """For a request that finds its queue full. It takes no thread, and so meets no middleware."""
    headers = {"Retry-After": "5", "Cache-Control": "no-store", "Content-Security-Policy": POLICY}
    return HttpResponse(_busy_page(), status=503, headers=headers)


@cache
def _busy_page() -> str:
    return render_to_string("busy.html")
