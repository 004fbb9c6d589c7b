"""The day's five puzzles, those of past days, and more for whoever wants to go on."""

from contextlib import suppress
from datetime import date, timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.htmx import View
from matches.identity.browsers import usual_name
from matches.identity.players import Identity
from matches.refusals import NotFound, Refusal
from matches.runtime import addresses, limits
from replay.puzzles import picks
from replay.puzzles.daily import LEVELS, NUMBERS, puzzle_for
from replay.puzzles.display import answer_to, card_from, table_against_bots
from replay.puzzles.streaks import Calendar

PICKS = limits.Rate(
    "puzzle-picks", 600, 60, gettext_lazy("Too many puzzle answers from your address.")
)
ZONE_COOKIE = "utc_offset"
"""In minutes. `static/js/replay/zone.js` sets it."""
OFFSETS = range(-12 * 60, 14 * 60 + 1)
DAYS_A_PAGE = 28

Context = dict[str, Any]


class NotYet(Refusal):
    status, code = 404, "not_found"
    reason = gettext_lazy("These puzzles open when their day begins.")


def in_the_readers_zone(view: View) -> View:
    """It may have come where they are. Their first page cannot know, but can find out."""

    @wraps(view)
    def answer(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except NotYet as refusal:
            context = _following_the_zone(request) | {"explanation": refusal.message}
            return render(request, "replay/puzzles/not_yet.html", context, status=refusal.status)

    return answer


@require_safe
@never_cache
@in_the_readers_zone
def one_day(request: HttpRequest, day: str | None = None) -> HttpResponse:
    """The first that the reader has not answered; after the last, their result."""
    calendar = calendar_of(request)
    context = _standing(request, _open_day(request, day) if day else calendar.today)
    context["follows_zone"] = day is None
    if context["next_number"]:
        return _daily_page(request, context, context["next_number"])
    path = reverse("puzzles:day", args=[day]) if day else reverse("puzzles:today")
    context["link"] = addresses.site_url(request) + path
    return render(request, "replay/puzzles/result.html", context)


@require_safe
@never_cache
@in_the_readers_zone
def puzzle(request: HttpRequest, day: str, number: int) -> HttpResponse:
    return _daily_page(request, _standing(request, _open_day(request, day, number)), number)


@require_POST
def pick(request: HttpRequest, day: str, number: int, page: str) -> HttpResponse:
    limits.spend(PICKS, request.META["REMOTE_ADDR"])
    when = _open_day(request, day, number)
    options = puzzle_for(when, number).options
    card = card_from(request.POST.get("card"), options.hand)
    picks.save_pick(Identity.of_request(request), when, number, card, card in options.good)
    return redirect(page, day, number)


@require_safe
@never_cache
def past_days(request: HttpRequest) -> HttpResponse:
    today = calendar_of(request).today
    last = _open_day(request, request.GET["to"]) if "to" in request.GET else today
    first = date.fromordinal(max(1, last.toordinal() - DAYS_A_PAGE + 1))
    context = {
        "scores": picks.scores(Identity.of_request(request), first, last),
        "today": today,
        **_following_the_zone(request),
        "earlier": first - timedelta(1) if first > date.min else None,
        "puzzles_a_day": len(NUMBERS),
    }
    return render(request, "replay/puzzles/past.html", context)


@require_safe
@never_cache
def more(request: HttpRequest) -> HttpResponse:
    extra = picks.next_extra(Identity.of_request(request), calendar_of(request).today)
    return redirect("puzzles:extra", *extra)


@require_safe
@never_cache
def extra(request: HttpRequest, day: str, number: int) -> HttpResponse:
    context = _table(request, _open_day(request, day, number), number, "puzzles:extra_pick")
    return render(request, "replay/puzzles/extra.html", context | {"levels": len(LEVELS)})


def _daily_page(request: HttpRequest, standing: Context, number: int) -> HttpResponse:
    context = standing | _table(request, standing["day"], number, "puzzles:daily_pick")
    return render(request, "replay/puzzles/daily.html", context)


def _table(request: HttpRequest, day: date, number: int, bid_route: str) -> Context:
    found = puzzle_for(day, number)
    picked = picks.picks_on(day, Identity.of_request(request)).get(number)
    return {
        "number": number,
        "difficulty": LEVELS[number - 1].difficulty,
        "bid_url": reverse(bid_route, args=[day, number]),
        "table": table_against_bots(found.game, found.seat, usual_name(request)),
        "answer": answer_to(found, picked.card) if picked else None,
    }


def _standing(request: HttpRequest, day: date) -> Context:
    player, calendar = Identity.of_request(request), calendar_of(request)
    made = picks.picks_on(day, player)
    unfinished = picks.unfinished(player, calendar, besides=day)
    left = unfinished and set(NUMBERS) - picks.picks_on(unfinished.day, player).keys()
    return {
        "day": day,
        "calendar": calendar,
        "is_today": day == calendar.today,
        "picks": [made.get(number) for number in NUMBERS],
        "right": sum(each.is_right for each in made.values()),
        "streak": picks.streak(player, calendar),
        "next_number": next((number for number in NUMBERS if number not in made), None),
        "unfinished": left and unfinished and {"day": unfinished.day, "number": min(left)},
    }


def _following_the_zone(request: HttpRequest) -> Context:
    calendar = calendar_of(request)
    return {"follows_zone": True, "calendar": calendar, "day": calendar.today}


def calendar_of(request: HttpRequest) -> Calendar:
    with suppress(ValueError):
        if (minutes := int(request.COOKIES.get(ZONE_COOKIE, ""))) in OFFSETS:
            return Calendar(timezone.now(), timezone.get_fixed_timezone(minutes))
    return Calendar(timezone.now(), None)


def _open_day(request: HttpRequest, typed: str, number: int = 1) -> date:
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(typed)
    if day is None or str(day) != typed or number not in NUMBERS:
        raise NotFound(gettext("There is no such puzzle."))
    if day > calendar_of(request).last_open_day:
        raise NotYet
    return day
