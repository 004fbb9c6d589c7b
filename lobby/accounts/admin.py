from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlsafe_base64_encode

from lobby.accounts import lifecycle
from lobby.accounts.models import User
from matches.admin.base import SearchedByNameKey, note_in_history
from matches.forms import NameField
from matches.runtime import addresses

# Django's own field for a username would rewrite E=mc² as E=mc2.


class AddUserForm(auth_forms.AdminUserCreationForm):
    username = NameField()


class ChangeUserForm(auth_forms.UserChangeForm[User]):
    username = NameField()


@admin.register(User)
class UserAdmin(SearchedByNameKey, auth.UserAdmin[User]):
    add_form, form = AddUserForm, ChangeUserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "forgotten_password", "email", "is_active"]}),
        ("Permissions", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]
    readonly_fields = ["forgotten_password", "date_joined", "last_login"]
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    search_fields = ["name_key", "email"]

    def forgotten_password(self, user: User) -> str:
        url = reverse("admin:lobby_user_reset_link", args=[user.pk])
        return format_html('<a class="button" href="{}">Give a one-time link</a>', url)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        own = path("<int:pk>/reset-link/", view, name="lobby_user_reset_link")
        return [own, *super().get_urls()]

    def reset_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        """For whoever may set the password. The link is in this answer, and nowhere else."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        user = get_object_or_404(User, pk=pk)
        context = {"title": f"A one-time link for {user}", "opts": self.opts, "account": user}
        if request.method == "POST" and user.is_active:
            parts = urlsafe_base64_encode(b"%d" % pk), default_token_generator.make_token(user)
            context["link"] = addresses.site_url(request) + reverse("accounts:reset", args=parts)
            note_in_history(request, [user], "Made a password-reset link.")
        frame = self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/lobby/reset_link.html", frame | context)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Whoever may delete an account may delete what it owns, which could be a long list."""
        notes = [f"{user}, with its agents and sales. Its seats become anonymous." for user in objs]
        return notes, {"users": len(notes)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # After the admin's transaction, in which a long history would hold up every live table.
        transaction.on_commit(partial(lifecycle.delete_account, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
