"""The day's five puzzles. No page holds an answer until its pick has been saved."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.identity.players import Identity
from matches.identity.visitors import usual_name
from matches.refusals import NotFound, Unavailable
from matches.runtime import addresses, limits
from replay import picks, worker
from replay.display.practice import answer_to, table_against_bots
from replay.study.puzzles import LEVELS, puzzle_for
from replay.views.picking import card_from, please_wait

PICKS = limits.Rate("puzzle picks", 600, 60)
NUMBERS = range(1, len(LEVELS) + 1)


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    """The first that the visitor has not answered; after the last, their result."""
    day = timezone.localdate()
    context = _standing(request, day)
    if context["next_number"]:
        return _page(request, day, context["next_number"])
    context["link"] = addresses.site_url(request) + reverse("replay:puzzles")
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
    return redirect("replay:puzzle", day, number)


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
        "url": reverse("replay:puzzle", args=[day, number]),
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
