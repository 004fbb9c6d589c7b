"""The leaderboard, and a rating as other pages show it."""

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.forms import FilterForm
from lobby.ratings.models import (
    FIRST_MU,
    IS_SETTLED,
    PROVISIONAL_MATCHES,
    Rating,
    RatingChange,
    points,
)
from matches.display.charts import Axis, LineChart, Series

RATINGS_PER_PAGE = 50


MOST_STEPS = 100


class LeaderboardFilter(FilterForm):
    conditions = {
        "kind": {
            "people": Q(user__isnull=False),
            "agents": Q(agent__isnull=False),
            "bots": Q(strategy__isnull=False),
        },
        "provisional": {"hide": IS_SETTLED},
    }

    kind = forms.ChoiceField(
        required=False, choices={"": "All"} | {key: key.title() for key in conditions["kind"]}
    )
    provisional = forms.ChoiceField(required=False, choices={"": "Show", "hide": "Hide"})

    def narrow(self, ratings: QuerySet[Rating]) -> QuerySet[Rating]:
        return ratings.filter(self.chosen())


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardFilter(request.GET)
    ranked = Rating.objects.ranked()
    shown = form.narrow(ranked).select_related("user", "agent__owner")
    page = Paginator(shown, RATINGS_PER_PAGE).get_page(request.GET.get("page"))
    user = request.user
    own = shown.filter(user=user).first() if user.is_authenticated else None
    context = {
        "form": form,
        "page": page,
        "ranking": list(enumerate(page, page.start_index())),
        "own_rating": own,
        "own_rank": own and own.rank(among=shown),
        "first_rating": points(FIRST_MU),
        "provisional_matches": PROVISIONAL_MATCHES,
        "turn_seconds": settings.TURN_MS / 1000,
    }
    return render(request, "lobby/leaderboard.html", context)


@require_safe
@never_cache
def rating_change(request: HttpRequest, code: str) -> HttpResponse:
    """A fragment for the end of a match: what it did to the reader's own rating, if anything."""
    changes = RatingChange.objects.filter(seat__match__code=code)
    user = request.user
    change = changes.filter(seat__user=user).first() if user.is_authenticated else None
    if change is None:
        return HttpResponse(status=204)
    return render(request, "lobby/rating_change.html", {"change": change})


def rating_chart(rating: Rating) -> LineChart:
    """A whole career. A long one is sampled evenly, so that it costs no more than a short one."""
    numbers = {round(rating.matches * step / MOST_STEPS) for step in range(MOST_STEPS + 1)}
    changes = rating.changes.filter(number__in=numbers).order_by("number")
    skills = [(0, FIRST_MU), *changes.values_list("number", "mu")]
    line = [(number, points(mu)) for number, mu in skills]
    return LineChart(
        title="Rating",
        summary=f"From {points(FIRST_MU)} to {rating.points} by rated match {rating.matches:,}.",
        x=Axis.covering("Rated matches", [0, rating.matches]),
        y=Axis.covering("Rating", [value for _, value in line]),
        series=[Series("Rating", line)],
    )
