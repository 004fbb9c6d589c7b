"""The Watch page, and the lists that it asks for again every few seconds."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.views.htmx import HtmxRequest
from replay import listings


@require_safe
@never_cache
def watch(request: HtmxRequest) -> HttpResponse:
    context = {"live": listings.live(), "finished": listings.recently_finished()}
    return render(request, "replay/listings.html" if request.htmx else "replay/watch.html", context)
