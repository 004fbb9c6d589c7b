"""Watching and studying matches. Only a player's own readability needs an account."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.identity.players import Identity
from matches.records.snapshot import load
from matches.refusals import Conflict
from matches.runtime import addresses
from matches.views.htmx import HtmxRequest
from replay import analyst, history, listings
from replay.display.readability import Readability
from replay.display.review import Review
from replay.display.steps import Replay


class NoReview(Conflict):
    code = "no_review"
    message = "A match has a review once it is over, if any of its rounds was played."


@require_safe
@never_cache
def watch(request: HtmxRequest) -> HttpResponse:
    context = {"live": listings.live(), "finished": listings.recently_finished()}
    return render(request, "replay/listings.html" if request.htmx else "replay/watch.html", context)


@require_safe
@never_cache
def match(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    snapshot = load(code)
    replay = Replay(snapshot.log())
    if number is not None and not 1 <= number <= len(replay.steps):
        return render(request, "replay/no_round.html", {"replay": replay}, status=404)
    step = replay.steps[(number or 1) - 1] if replay.steps else None
    path = step.url if step and number else reverse("replay:match", args=[replay.code])
    if request.path != path:
        return redirect(path)
    own_seat = snapshot.seat_of(Identity.of_request(request))
    context = {
        "replay": replay,
        "step": step,
        "title": step.title if step and number else replay.title,
        "description": step.reveal.sentence if step and number else replay.outcome,
        "page_url": addresses.site_url(request) + path,
        "review": Review(replay, analyst.estimates_for(snapshot)) if replay.has_review else None,
        "taken_over": [seat for seat in snapshot.seats if seat.bot_from_round],
        "first_seat_shown": own_seat.number if own_seat else 0,
    }
    return render(request, "replay/match.html", context)


@require_safe
@never_cache
def estimates(request: HttpRequest, code: str) -> HttpResponse:
    """The parts of a review that fill in later. The page asks until there is something to swap."""
    snapshot = load(code)
    replay = Replay(snapshot.log())
    if not replay.has_review:
        raise NoReview
    review = Review(replay, analyst.estimates_for(snapshot))
    if not review.is_complete:
        return HttpResponse(status=204)
    return render(request, "replay/estimates.html", {"review": review})


@require_safe
@never_cache
def download(request: HttpRequest, code: str) -> HttpResponse:
    log = load(code).log()
    headers = {"Content-Disposition": f'attachment; filename="lantern-{log["code"]}.json"'}
    return JsonResponse(log, headers=headers, json_dumps_params={"indent": 2})


@require_safe
@never_cache
def readability(request: HttpRequest) -> HttpResponse:
    """A fragment for the profile. It takes no name, so nobody can ask for another's."""
    if request.user.pk is None:
        return HttpResponse("<p>Sign in to see how readable you are.</p>", status=403)
    choices = history.choices_by_match(request.user.pk)
    context = {"readability": Readability(choices), "window": history.WINDOW}
    return render(request, "replay/readability.html", context)
