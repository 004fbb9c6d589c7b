"""A match's replay and review."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.records.snapshot import Snapshot, load
from matches.refusals import Conflict
from matches.runtime import addresses
from replay import analyst
from replay.display.review import Review
from replay.display.steps import Handover, Replay
from replay.views.seats import own_seat, seat_in_view


class NoReview(Conflict):
    code = "no_review"
    message = "A match has a review once it is over, if any of its rounds was played."


@require_safe
@never_cache
def match(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    snapshot = load(code)
    replay = _replay_of(snapshot)
    if number is not None and not 1 <= number <= len(replay.steps):
        return render(request, "replay/no_round.html", {"replay": replay}, status=404)
    step = replay.steps[(number or 1) - 1] if replay.steps else None
    path = step.url if step and number else reverse("replay:match", args=[replay.code])
    own = own_seat(request, snapshot)
    review = _review(request, snapshot, replay, own) if replay.has_review else None
    query = f"?seat={review.player.number}" if review and "seat" in request.GET else ""
    if request.path != path:
        return redirect(path + query)
    # A player knows how it ended. Anybody else must ask before the review tells them.
    knows_result = bool(query) or own is not None
    context = {
        "replay": replay,
        "step": step,
        "title": step.title if step and number else replay.title,
        "description": step.reveal.sentence if step and number else replay.outcome,
        "page_url": addresses.site_url(request) + path,
        "query": query,
        "review": review,
        "review_is_open": knows_result,
        "story_first": review and knows_result and not number,
        "taken_over": [seat for seat in snapshot.seats if seat.bot_from_round],
    }
    return render(request, "replay/match.html", context)


@require_safe
@never_cache
def estimates(request: HttpRequest, code: str) -> HttpResponse:
    """The parts of a review that fill in later. The page asks until there is something to swap."""
    snapshot = load(code)
    replay = _replay_of(snapshot)
    if not replay.has_review:
        raise NoReview
    review = _review(request, snapshot, replay, own_seat(request, snapshot))
    if not review.is_complete:
        return HttpResponse(status=204)
    context = {"replay": replay, "review": review, "query": f"?seat={review.player.number}"}
    return render(request, "replay/estimates.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, code: str) -> HttpResponse:
    log = load(code).log()
    headers = {"Content-Disposition": f'attachment; filename="lantern-{log["code"]}.json"'}
    return JsonResponse(log, headers=headers, json_dumps_params={"indent": 2})


def _replay_of(snapshot: Snapshot) -> Replay:
    handovers = {
        seat.number: Handover(
            seat.bot_from_round, "agent" if seat.agent_id or seat.token_digest else "human"
        )
        for seat in snapshot.seats
        if seat.bot_from_round
    }
    return Replay(snapshot.log(), handovers)


def _review(request: HttpRequest, snapshot: Snapshot, replay: Replay, own: int | None) -> Review:
    seat = seat_in_view(request, snapshot, own)
    return Review(replay, analyst.estimates_for(snapshot), seat, is_own=seat == own)
