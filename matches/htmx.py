"""What the live pages share: how their forms are answered, and their reload after an upgrade."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of a request whose view reads `request.htmx`, which the middleware adds."""

    htmx: HtmxDetails


def reload_old_pages(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a live page's poll, which follows every restart and names the page's static folder."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        if request.GET.get("static") != settings.STATIC_URL:
            response["HX-Refresh"] = "true"
        return response

    return answer
