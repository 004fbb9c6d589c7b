"""Accounts and ratings in the admin."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from lobby import accounts
from lobby.models import Rating, User
from matches.admin.base import SearchedByNameKey


@admin.register(User)
class UserAdmin(SearchedByNameKey, auth.UserAdmin[User]):
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]
    readonly_fields = ["date_joined", "last_login"]
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    search_fields = ["name_key", "email"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Whoever may delete an account may delete what it owns, which could be a long list."""
        notes = [f"{user}, with its agents and sales. Its seats become anonymous." for user in objs]
        return notes, {"users": len(notes)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # After the admin's transaction, in which a long history would hold up every live table.
        transaction.on_commit(partial(accounts.delete_account, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


@admin.register(Rating)
class RatingAdmin(SearchedByNameKey):
    """Ratings follow from the matches, so they can only be read."""

    list_display = ["__str__", "kind", "points", "matches", "rated_at"]
    list_select_related = ["user", "agent"]
    search_fields = ["user__name_key", "agent__name_key", "strategy"]
    ordering = ["-mu", "pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        return False
