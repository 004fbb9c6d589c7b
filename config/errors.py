import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from matches.runtime.database import OUTAGES


def server_error(request: HttpRequest) -> HttpResponse:
    """503, which is safe to retry, if the database was away for a view or any middleware."""
    if not isinstance(sys.exception(), OUTAGES):
        return defaults.server_error(request)
    # Rendered without the request, whose user would have to come from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})
