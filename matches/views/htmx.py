from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of a request whose view reads `request.htmx`, which the middleware adds."""

    htmx: HtmxDetails
