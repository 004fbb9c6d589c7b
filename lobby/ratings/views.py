"""The leaderboard, and a rating as other pages show it."""

from django import forms
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.forms import FilterForm
from lobby.ratings.models import (
    FIRST_MU,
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
    }

    kind = forms.ChoiceField(
        label=pgettext_lazy("label of a list: All, People, Agents or House bots", "Show"),
        required=False,
        choices={
            "": pgettext_lazy("players", "All"),
            "people": gettext_lazy("People"),
            "agents": gettext_lazy("Agents"),
            "bots": gettext_lazy("House bots"),
        },
    )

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
    summary = ngettext(
        "From %(first)s to %(now)s in %(count)s rated match.",
        "From %(first)s to %(now)s in %(count)s rated matches.",
        rating.matches,
    )
    return LineChart(
        title=gettext("Rating"),
        summary=summary
        % {"first": points(FIRST_MU), "now": rating.points, "count": intcomma(rating.matches)},
        x=Axis.covering(gettext("Rated matches"), [0, rating.matches]),
        y=Axis.covering(gettext("Rating"), [value for _, value in line]),
        series=[Series(gettext("Rating"), line)],
    )
