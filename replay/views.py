from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.snapshot import load
from replay import history
from replay.display.readability import Readability
from replay.display.steps import Replay


@require_safe
@never_cache
def match(request: HttpRequest, code: str, number: int = 1) -> HttpResponse:
    replay = Replay(load(code).log())
    step = next((step for step in replay.steps if step.number == number), None)
    return render(request, "replay/match.html", {"replay": replay, "step": step})


@require_safe
@never_cache
def readability(request: HttpRequest) -> HttpResponse:
    """A fragment for the profile. It takes no name, so nobody can ask for another's."""
    if request.user.pk is None:
        return HttpResponse("<p>Sign in to see how readable you are.</p>", status=403)
    choices = history.choices_by_match(request.user.pk)
    context = {"readability": Readability(choices), "window": history.WINDOW}
    return render(request, "replay/readability.html", context)
