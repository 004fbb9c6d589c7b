from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.forms.filters import LeaderboardFilter
from lobby.models import Rating, RatingChange
from lobby.models.rating import FIRST_MU, PROVISIONAL_MATCHES, points

RATINGS_PER_PAGE = 50


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = LeaderboardFilter(request.GET)
    ranked = Rating.objects.ranked()
    shown = form.narrow(ranked).select_related("user", "agent__owner")
    page = Paginator(shown, RATINGS_PER_PAGE).get_page(request.GET.get("page"))
    viewer = request.user
    own = shown.filter(user=viewer).first() if viewer.is_authenticated else None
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
    """A fragment for the end of a match: what it did to the viewer's own rating, if anything."""
    changes = RatingChange.objects.filter(seat__match__code=code)
    viewer = request.user
    change = changes.filter(seat__user=viewer).first() if viewer.is_authenticated else None
    if change is None:
        return HttpResponse(status=204)
    return render(request, "lobby/rating_change.html", {"change": change})
