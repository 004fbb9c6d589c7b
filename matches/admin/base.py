from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model
from django.http import HttpRequest

from matches.identity.registered_names import name_key


class SearchedByNameKey(admin.ModelAdmin[Any]):
    """Finds a name however it is typed, in any script."""

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, name_key(search_term))


class GuardedAdmin(admin.ModelAdmin[Any]):
    """For models that hold secrets, and that only the game itself may add or delete."""

    allowed_lookups: Collection[str] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and `?deck__startswith=` spells out a secret."""
        return lookup in self.allowed_lookups

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def note_in_history(request: HttpRequest, changed: Iterable[Model], note: str) -> None:
    assert request.user.pk is not None, "The admin is only for those who are signed in."
    LogEntry.objects.log_actions(request.user.pk, changed, CHANGE, note)
