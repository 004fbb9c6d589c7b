"""Finding a table among many: by code, by player and by day."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from matches.codes import read_code
from matches.identity.names import name_key
from matches.models import Agent, Match, Seat


def search(matches: QuerySet[Match], typed: str) -> QuerySet[Match]:
    """By code or link, or by any part of the name of a seat, its account or its agent."""
    key = name_key(typed)
    if not key:
        return matches
    named = Q(name_key__contains=key)
    accounts = get_user_model().objects.named_like(typed)
    agents = Agent.objects.filter(named | Q(owner__in=accounts))
    seats = Seat.objects.filter(named | Q(user__in=accounts) | Q(agent__in=agents))
    return matches.filter(Q(code=read_code(typed) or "") | Q(pk__in=seats.values("match")))


class DayFilter(admin.SimpleListFilter):
    """Recent spans, or any one day. Django's date hierarchy would read every row to draw itself."""

    title = "day made"
    parameter_name = "day"
    template = "admin/matches/day_filter.html"

    # Each with its label, how many days ago it begins, and how many days it lasts.
    SPANS = {
        "today": ("Today", 0, 1),
        "yesterday": ("Yesterday", 1, 1),
        "week": ("Past 7 days", 6, 7),
        "month": ("Past 30 days", 29, 30),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, *_) in self.SPANS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        value = self.value()
        if not value:
            return queryset
        try:
            if value in self.SPANS:
                _, days_ago, days = self.SPANS[value]
                first = timezone.localdate() - timedelta(days_ago)
            else:
                first, days = date.fromisoformat(value), 1
            start = timezone.make_aware(datetime.combine(first, time.min))
            return queryset.filter(created_at__gte=start, created_at__lt=start + timedelta(days))
        except (ValueError, OverflowError) as error:
            raise IncorrectLookupParameters(error) from error

    def picked_day(self) -> str:
        return "" if self.value() in self.SPANS else self.value() or ""

    def other_parameters(self) -> list[tuple[str, Any]]:
        """What the form must carry, so that picking a day keeps the search and other filters."""
        dropped = (self.parameter_name, "p", "e")
        return [pair for pair in self.request.GET.items() if pair[0] not in dropped]
