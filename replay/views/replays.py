"""The Watch page, and a match's replay and review."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.identity.players import Identity
from matches.records.snapshot import Snapshot, load
from matches.refusals import BadRequest, Conflict
from matches.runtime import addresses
from matches.views.htmx import HtmxRequest
from replay import analyst, listings
from replay.display.review import Review
from replay.display.steps import Handover, Replay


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
    replay = replay_of(snapshot)
    if number is not None and not 1 <= number <= len(replay.steps):
        return render(request, "replay/no_round.html", {"replay": replay}, status=404)
    step = replay.steps[(number or 1) - 1] if replay.steps else None
    path = step.url if step and number else reverse("replay:match", args=[replay.code])
    review = _review(request, snapshot, replay) if replay.has_review else None
    query = f"?seat={review.player.number}" if review and "seat" in request.GET else ""
    if request.path != path:
        return redirect(path + query)
    # A player knows how it ended. Anybody else must ask before the review tells them.
    knows_result = bool(query) or own_seat(request, snapshot) is not None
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
    replay = replay_of(snapshot)
    if not replay.has_review:
        raise NoReview
    review = _review(request, snapshot, replay)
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


def replay_of(snapshot: Snapshot) -> Replay:
    handovers = {
        seat.number: Handover(
            seat.bot_from_round, "agent" if seat.agent_id or seat.token_digest else "human"
        )
        for seat in snapshot.seats
        if seat.bot_from_round
    }
    return Replay(snapshot.log(), handovers)


def own_seat(request: HttpRequest, snapshot: Snapshot) -> int | None:
    """The seat that the visitor played, even if a bot took it over."""
    seats = snapshot.match.seats.filter(Identity.of_request(request).lookup())
    return seats.values_list("number", flat=True).first()


def seat_in_view(request: HttpRequest, snapshot: Snapshot) -> int:
    """The one that the address names; or else the visitor's own, or the first."""
    numbers = [str(seat.number) for seat in snapshot.seats]
    asked = request.GET.get("seat")
    if asked is None:
        return own_seat(request, snapshot) or 0
    if asked not in numbers:
        raise BadRequest(f"This match has the seats 0 to {numbers[-1]}.")
    return int(asked)


def _review(request: HttpRequest, snapshot: Snapshot, replay: Replay) -> Review:
    seat = seat_in_view(request, snapshot)
    is_own = seat == own_seat(request, snapshot)
    return Review(replay, analyst.estimates_for(snapshot), seat, is_own)
