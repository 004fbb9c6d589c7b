from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from lobby.ratings.models import Rating
from matches.admin.base import SearchedByNameKey
from matches.game.strategies import STRATEGIES
from matches.identity.names import name_key


@admin.register(Rating)
class RatingAdmin(SearchedByNameKey):
    """Ratings follow from the matches, so they can only be read."""

    list_display = ["__str__", "kind", "points", "matches", "rated_at"]
    list_select_related = ["user", "agent"]
    search_fields = ["user__name_key", "agent__name_key", "strategy"]
    ordering = ["-mu", "pk"]

    def shown_as(self, typed: str) -> Q:
        bots = STRATEGIES.items()
        return Q(strategy__in=[key for key, s in bots if name_key(typed) in name_key(s.bot_name)])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        return False
