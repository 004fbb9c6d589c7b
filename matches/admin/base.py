from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest

from matches.identity.names import FORGOTTEN_NAME, name_key


class SearchedByNameKey(admin.ModelAdmin[Any]):
    """Finds a name however it is typed, in any script."""

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        key = name_key(search_term)
        found, may_repeat = super().get_search_results(request, queryset, key)
        if key and (shown_so := self.shown_as(search_term)):
            found |= queryset.filter(shown_so)
        return found, may_repeat

    def shown_as(self, typed: str) -> Q:
        """Rows whose list shows that text, although none of the `search_fields` holds it."""
        return Q()


class SearchedByPlainName(SearchedByNameKey):
    """For a model with a `name` and no key beside it. SQLite would fold only ASCII."""

    def shown_as(self, typed: str) -> Q:
        key = name_key(typed)
        names = self.model._default_manager.order_by().values_list("name", flat=True).distinct()
        return Q(name__in=[name for name in names if key in name_key(name)])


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


def forget_in_history(rows: QuerySet[Any]) -> None:
    """The admin's history names each row that it tells of, and outlasts the row."""
    ids = rows.order_by().values_list(Cast("pk", CharField()))
    kind = ContentType.objects.get_for_model(rows.model)
    LogEntry.objects.filter(content_type=kind, object_id__in=ids).update(object_repr=FORGOTTEN_NAME)
