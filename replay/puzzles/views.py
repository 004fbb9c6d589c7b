"""The day's five puzzles, and a player's own costliest bids set as puzzles."""

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.display.pieces import Prize
from matches.identity.browsers import usual_name
from matches.identity.players import Identity
from matches.records.snapshot import load
from matches.refusals import NotFound, Unavailable
from matches.runtime import addresses, limits
from replay import worker
from replay.playback import Playback
from replay.puzzles import picks
from replay.puzzles.daily import LEVELS, Puzzle, puzzle_for
from replay.puzzles.display import answer_to, card_from, please_wait, table_against_bots
from replay.review import analyses, history
from replay.review.grades import points
from replay.review.scorecard import GradedBid, Scorecard
from replay.views import own_seat

PICKS = limits.Rate("puzzle picks", 600, 60)
NUMBERS = range(1, len(LEVELS) + 1)


MOST_LISTED = 10


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    """The first that the reader has not answered; after the last, their result."""
    day = timezone.localdate()
    context = _standing(request, day)
    if context["next_number"]:
        return _page(request, day, context["next_number"])
    context["link"] = addresses.site_url(request) + reverse("puzzles:today")
    context["tomorrow"] = timezone.make_aware(datetime.combine(day + timedelta(1), time.min))
    return render(request, "replay/puzzles/result.html", context)


@require_safe
@never_cache
def puzzle(request: HttpRequest, day: str, number: int) -> HttpResponse:
    return _page(request, _open_day(day, number), number)


@require_POST
def pick(request: HttpRequest, day: str, number: int) -> HttpResponse:
    limits.spend(PICKS, request.META["REMOTE_ADDR"])
    when = _open_day(day, number)
    found = worker.ask(puzzle_for, when, number)
    if found is None:
        raise Unavailable("The server is busy, and your pick was not saved. Go back and try again.")
    card = card_from(request.POST.get("card"), found.options.hand)
    picks.save_pick(Identity.of_request(request), when, number, card, card in found.options.good)
    return redirect("puzzles:daily", day, number)


def _page(request: HttpRequest, day: date, number: int) -> HttpResponse:
    found = worker.ask(puzzle_for, day, number)
    if found is None:
        return please_wait(request, "Setting out the puzzles…")
    if number + 1 in NUMBERS:
        worker.start(puzzle_for, day, number + 1)  # while the player thinks
    context = _standing(request, day)
    picked = context["picks"][number - 1]
    context |= {
        "number": number,
        "is_today": day == timezone.localdate(),
        "level": LEVELS[number - 1].name,
        "bid_url": reverse("puzzles:daily_pick", args=[day, number]),
        "table": table_against_bots(found.game, found.seat, usual_name(request)),
        "answer": answer_to(found, picked.card) if picked else None,
    }
    return render(request, "replay/puzzles/daily.html", context)


def _standing(request: HttpRequest, day: date) -> dict[str, Any]:
    made = picks.picks_on(day, Identity.of_request(request))
    return {
        "day": day,
        "picks": [made.get(number) for number in NUMBERS],
        "right": sum(each.is_right for each in made.values()),
        "streak": picks.streak(Identity.of_request(request), timezone.localdate()),
        "next_number": next((number for number in NUMBERS if number not in made), None),
    }


def _open_day(typed: str, number: int) -> date:
    """Yesterday's stay open, for anybody whom midnight catches halfway."""
    days = {str(day): day for day in (timezone.localdate() - timedelta(ago) for ago in (0, 1))}
    if typed not in days or number not in NUMBERS:
        raise NotFound(f"There are {len(NUMBERS)} puzzles a day, for today and yesterday only.")
    return days[typed]


@require_safe
@never_cache
@login_required
def own_puzzles(request: HttpRequest) -> HttpResponse:
    scorecards, waiting = history.graded_matches(request.user.pk or 0)
    rows = [
        {"code": code, "round": bid.round, "stake": Prize(bid.stake), "cost": points(bid.cost)}
        for code, bid in _costliest(scorecards)
    ]
    context = {"rows": rows, "waiting": waiting, "window": history.GRADED_WINDOW}
    return render(request, "replay/puzzles/own_list.html", context)


@require_safe
@never_cache
@login_required
def own_puzzle(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found = _own_puzzle(request, code, number)
    if found is None:
        return please_wait(request, "Going through the match…")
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
        raise NotFound("That is no round of a two-seat match that you played and that is over.")
    estimates = analyses.estimates_for(snapshot)
    if estimates is None:
        return None
    found = Puzzle(Playback(public).games[number - 1], estimates["grades"][number - 1], seat)
    if not found.options.matters:
        raise NotFound("Every card was good in that round, so it makes no puzzle.")
    return found
