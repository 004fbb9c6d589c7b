from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest

from bidder.models import Sale


@admin.register(Sale)
class SaleAdmin(admin.ModelAdmin[Sale]):
    """Sales can be read and deleted. They cannot be written, which would bypass the replay."""

    list_display = [
        "finished_at",
        "player",
        "size",
        "opponent",
        "outcome",
        "total",
        "computer_total",
    ]
    list_filter = ["size", "opponent"]
    list_select_related = ["player"]
    search_fields = ["player__username"]  # Only to show the box.
    date_hierarchy = "finished_at"
    readonly_fields = ["outcome", "saved_at"]
    view_on_site = False  # A sale's page is for its player alone.

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Sale], search_term: str
    ) -> tuple[QuerySet[Sale], bool]:
        return queryset.filter(player__in=get_user_model().objects.named_like(search_term)), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Sale | None = None) -> bool:
        return False
