"""A player's own costliest bids, set as puzzles."""

from itertools import pairwise

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.game.playback import Playback
from matches.identity.browsers import usual_name
from matches.records.snapshot import load
from matches.refusals import NotFound
from replay.puzzles.daily import Puzzle
from replay.puzzles.display import answer_to, asking_again, card_from, table_against_bots
from replay.review import analyses, history
from replay.review.scorecard import GradedBid, Scorecard
from replay.views import own_seat

MOST_LISTED = 10


@require_safe
@never_cache
@login_required
def own_puzzles(request: HttpRequest) -> HttpResponse:
    scorecards, waiting = history.graded_matches(request.user.pk or 0)
    rows = [{"code": code, "round": bid.round, "bid": bid} for code, bid in _costliest(scorecards)]
    return render(request, "replay/puzzles/own_list.html", {"rows": rows, "waiting": waiting})


@require_safe
@never_cache
@login_required
def own_puzzle(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found = _own_puzzle(request, code, number)
    if found is None:
        return asking_again(render(request, "replay/wait.html"))
    context = {
        "code": code,
        "number": number,
        "bid_url": reverse("puzzles:own_pick", args=[code, number]),
        "table": table_against_bots(found.game, found.seat, usual_name(request)),
    }
    if "card" in request.GET:
        context["answer"] = answer_to(found, card_from(request.GET["card"], found.options.hand))
        scorecards = history.graded_matches(request.user.pk or 0).scorecards
        places = [(each, bid.round) for each, bid in _costliest(scorecards)]
        context["next"] = dict(pairwise(places)).get((code, number))
    return render(request, "replay/puzzles/own.html", context)


@require_POST
def own_pick(request: HttpRequest, code: str, number: int) -> HttpResponse:
    query = {"card": request.POST.get("card", "")}
    return redirect(reverse("puzzles:own", args=[code, number], query=query))


def _costliest(scorecards: dict[str, Scorecard]) -> list[tuple[str, GradedBid]]:
    mistakes = [(code, bid) for code, scorecard in scorecards.items() for bid in scorecard.mistakes]
    return sorted(mistakes, key=lambda each: -each[1].cost)[:MOST_LISTED]


def _own_puzzle(request: HttpRequest, code: str, number: int) -> Puzzle | None:
    """None until the match has been analysed."""
    snapshot = load(code)
    seat, public = own_seat(request, snapshot), snapshot.state(None)
    is_graded = snapshot.match.is_over and len(snapshot.seats) == 2
    if seat is None or not is_graded or not 1 <= number <= len(public["rounds"]):
        raise NotFound(gettext("There is no such puzzle."))
    estimates = analyses.wait_for(snapshot.match.code)
    if estimates is None:
        return None
    game, grade = Playback(public).games[number - 1], estimates["grades"][number - 1][seat]
    found = Puzzle(game, grade, seat)
    if not found.options.matters:
        raise NotFound(gettext("There is no such puzzle."))
    return found
