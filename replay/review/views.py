"""Fragments for a player's own profile. They take no name, so nobody can ask for another's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.runtime import limits
from replay.review import history
from replay.review.habits import Readability
from replay.review.history import Progress


@require_safe
@never_cache
@limits.HISTORY_PAGES.turn()
def readability(request: HttpRequest) -> HttpResponse:
    if request.user.pk is None:
        return _signed_out()
    choices = history.choices_by_match(request.user.pk)
    return render(request, "replay/readability.html", {"readability": Readability(choices)})


@require_safe
@never_cache
@limits.HISTORY_PAGES.turn()
def progress(request: HttpRequest) -> HttpResponse:
    if request.user.pk is None:
        return _signed_out()
    scorecards, waiting = history.graded_matches(request.user.pk)
    context = {"progress": Progress(list(scorecards.values())), "waiting": waiting}
    return render(request, "replay/progress.html", context)


def _signed_out() -> HttpResponse:
    return HttpResponse(format_html("<p>{}</p>", gettext("Sign in to see this.")), status=403)
