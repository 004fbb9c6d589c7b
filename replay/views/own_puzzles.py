"""A player's own costliest bids, set as puzzles. Nothing is kept of a pick."""

from itertools import pairwise

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.display.pieces import Prize
from matches.identity.visitors import usual_name
from matches.records.snapshot import load
from matches.refusals import NotFound
from replay import analyst, history
from replay.display.practice import answer_to, table_against_bots
from replay.study.grades import points
from replay.study.playback import Playback
from replay.study.puzzles import Puzzle
from replay.study.record import GradedBid, Record
from replay.views.picking import card_from, please_wait
from replay.views.seats import own_seat

MOST_LISTED = 10


@require_safe
@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    records, waiting = history.graded_matches(request.user.pk or 0)
    rows = [
        {"code": code, "round": bid.round, "stake": Prize(bid.stake), "cost": points(bid.cost)}
        for code, bid in _costliest(records)
    ]
    context = {"rows": rows, "waiting": waiting, "window": history.GRADED_WINDOW}
    return render(request, "replay/puzzles/own_list.html", context)


@require_safe
@never_cache
@login_required
def puzzle(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found = _puzzle(request, code, number)
    if found is None:
        return please_wait(request, "Going through the match…")
    context = {
        "code": code,
        "number": number,
        "url": reverse("replay:own_puzzle", args=[code, number]),
        "table": table_against_bots(found.game, found.seat, usual_name(request)),
    }
    if "card" in request.GET:
        context["answer"] = answer_to(found, card_from(request.GET["card"], found.options.hand))
        records = history.graded_matches(request.user.pk or 0).records
        places = [(each, bid.round) for each, bid in _costliest(records)]
        context["next"] = dict(pairwise(places)).get((code, number))
    return render(request, "replay/puzzles/own.html", context)


@require_POST
def pick(request: HttpRequest, code: str, number: int) -> HttpResponse:
    query = {"card": request.POST.get("card", "")}
    return redirect(reverse("replay:own_puzzle", args=[code, number], query=query))


def _costliest(records: dict[str, Record]) -> list[tuple[str, GradedBid]]:
    mistakes = [(code, bid) for code, record in records.items() for bid in record.mistakes]
    return sorted(mistakes, key=lambda each: -each[1].cost)[:MOST_LISTED]


def _puzzle(request: HttpRequest, code: str, number: int) -> Puzzle | None:
    """None until the match has been analysed."""
    snapshot = load(code)
    seat, public = own_seat(request, snapshot), snapshot.state(None)
    is_graded = snapshot.match.is_over and len(snapshot.seats) == 2
    if seat is None or not is_graded or not 1 <= number <= len(public["rounds"]):
        raise NotFound("That is no round of a two-seat match that you played and that is over.")
    estimates = analyst.estimates_for(snapshot)
    if estimates is None or "grades" not in estimates:
        return None
    found = Puzzle(Playback(public).games[number - 1], estimates["grades"][number - 1], seat)
    if not found.options.matters:
        raise NotFound("Every card was good in that round, so it makes no puzzle.")
    return found
