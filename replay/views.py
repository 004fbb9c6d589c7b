"""Watching matches, and their replays."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.game.rules import Game
from matches.htmx import HtmxRequest
from matches.identity.hidden_names import hidden_from
from matches.identity.players import Identity
from matches.live import audience
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot, load
from matches.refusals import BadRequest, Conflict
from replay.display import Handover, Replay
from replay.review import analyses
from replay.review.display import Review
from replay.review.estimates import Estimates

MOST_LIVE = 30
MOST_FINISHED = 20
# Without a limit, a long run of unlisted matches would be searched from end to end.
FINISHED_SEARCHED = 2_000

PEOPLE = Seat.objects.filter(kind=Seat.Kind.HUMAN)


class LiveMatch(NamedTuple):
    match: Match
    watching: int


def live() -> list[LiveMatch]:
    """People's matches first; then the most watched, and then the newest."""
    sizes = audience.sizes()
    playing = Match.objects.filter(status=Match.Status.PLAYING, listed=True)
    has_people = Exists(PEOPLE.filter(match=OuterRef("pk")))
    newest_first = playing.order_by("-started_at").values_list("code", has_people)
    ranked = sorted(newest_first, key=lambda row: (-row[1], -sizes.get(row[0], 0)))
    codes = [code for code, _ in ranked[:MOST_LIVE]]
    found = playing.prefetch_related("seats").in_bulk(codes, field_name="code")
    return [LiveMatch(found[code], sizes.get(code, 0)) for code in codes if code in found]


def recently_finished() -> list[Match]:
    """People's are searched for apart, since agents finish thousands a day."""
    finished = Match.objects.filter(status=Match.Status.FINISHED).order_by("-ended_at")
    shown: list[Match] = []
    for latest in (PEOPLE.order_by("-id").values("match"), finished.values("pk")):
        among = Match.objects.filter(pk__in=latest[:FINISHED_SEARCHED], listed=True)
        # Not by status, whose index would lead the search through every finished match.
        others = among.exclude(ended_at=None).exclude(status=Match.Status.ABANDONED)
        newest = others.exclude(pk__in=[match.pk for match in shown]).order_by("-ended_at")
        shown += newest[: MOST_FINISHED - len(shown)]
    prefetch_related_objects(shown, "seats")
    return shown


@require_safe
@never_cache
def watch(request: HtmxRequest) -> HttpResponse:
    context = {"live": live(), "finished": recently_finished()}
    return render(request, "replay/listings.html" if request.htmx else "replay/watch.html", context)


class NoReview(Conflict):
    code = "no_review"
    reason = gettext_lazy("Only a match that was played and is over has a review.")


def require_review(snapshot: Snapshot) -> Game:
    if not (snapshot.is_over and snapshot.game and snapshot.game.rounds):
        raise NoReview
    return snapshot.game


@require_safe
@never_cache
def match(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    snapshot = hidden_from(request).at_table(load(code))
    replay = _replay_of(snapshot)
    if number is not None and not 1 <= number <= len(replay.slides):
        return render(request, "replay/no_round.html", {"replay": replay}, status=404)
    slide = replay.slides[(number or 1) - 1] if replay.slides else None
    path = slide.url if slide and number else reverse("replay:match", args=[replay.code])
    own = own_seat(request, snapshot)
    review = None
    if replay.has_review:
        seat = seat_in_view(request, snapshot, own)
        review = Review(replay, _estimates_so_far(replay.code, own), seat, is_own=seat == own)
    query = f"?seat={review.player.number}" if review and "seat" in request.GET else ""
    if request.path != path:
        return redirect(path + query)
    # A player knows how it ended. Anybody else must ask before the review tells them.
    knows_result = bool(query) or own is not None
    context = {
        "replay": replay,
        "slide": slide,
        "title": slide.title if slide and number else replay.title,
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
    """The parts of a review that fill in later."""
    return _once_reviewed(request, code, "replay/estimates.html")


@require_safe
@never_cache
def costliest_bid(request: HttpRequest, code: str) -> HttpResponse:
    """For the table of somebody who has just lost."""
    return _once_reviewed(request, code, "replay/review/costliest_bid.html")


def _once_reviewed(request: HttpRequest, code: str, template: str) -> HttpResponse:
    """The page asks until there is something to swap."""
    snapshot = hidden_from(request).at_table(load(code))
    require_review(snapshot)
    own = own_seat(request, snapshot)
    seat = seat_in_view(request, snapshot, own)
    found = analyses.wait_for(snapshot.match.code)
    if found is None:
        return HttpResponse(status=204)
    replay = _replay_of(snapshot)
    review = Review(replay, found, seat, is_own=seat == own)
    context = {"replay": replay, "review": review, "query": f"?seat={review.player.number}"}
    return render(request, template, context)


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


def _estimates_so_far(code: str, own: int | None) -> Estimates | None:
    """Anybody but a player may be a crawler. A person's page goes on to ask for `estimates`."""
    found = analyses.stored(code)
    if found is None and own is not None:
        analyses.ask_for(code)
    elif found is None:
        analyses.ask_later("passers-by", [code])
    return found


def own_seat(request: HttpRequest, snapshot: Snapshot) -> int | None:
    """The seat that the reader played, even if a bot took it over."""
    seats = snapshot.match.seats.filter(Identity.of_request(request).lookup())
    return seats.values_list("number", flat=True).first()


def seat_in_view(request: HttpRequest, snapshot: Snapshot, own: int | None) -> int:
    """The one that the address names; or else the reader's own, or the first."""
    numbers = [str(seat.number) for seat in snapshot.seats]
    asked = request.GET.get("seat")
    if asked is None:
        return own or 0
    if asked not in numbers:
        raise BadRequest(gettext("This match has no such seat."))
    return int(asked)
