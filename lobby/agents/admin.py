"""Registered agents. Their owners make them and their keys; an admin can rename and revoke."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from matches import services
from matches.admin.base import GuardedAdmin, SearchedByNameKey, note_in_history
from matches.forms import NameField
from matches.identity import credentials
from matches.models import Agent, AgentKey

ABRIDGED_KEY = re.compile(rf"(?:{credentials.AGENT_KEY_PREFIX})?[….]+(.{{4}})", re.IGNORECASE)


class AgentNameForm(forms.ModelForm[Agent]):
    name = NameField()


class SearchedByName(SearchedByNameKey, GuardedAdmin):
    """Agents and their keys are both found by the agent's name."""


@admin.register(Agent)
class AgentAdmin(SearchedByName):
    list_display = ["name", "owner", "created_at", "working_keys"]
    list_select_related = ["owner"]
    ordering = ["-pk"]
    search_fields = ["name_key", "owner__name_key"]
    readonly_fields = ["owner", "created_at", "working_keys", "program"]
    fields = ["name", *readonly_fields]
    form = AgentNameForm
    actions = ["revoke_keys"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        working = Count("keys", filter=Q(keys__revoked_at=None))
        agents: QuerySet[Agent] = super().get_queryset(request).annotate(working=working)
        return agents

    def working_keys(self, agent: Any) -> str:
        keys = reverse("admin:matches_agentkey_changelist", query={"agent": agent.pk})
        return format_html('<a href="{}">{} working</a>', keys, agent.working)

    @admin.action(description="Revoke all their keys", permissions=["change"])
    def revoke_keys(self, request: HttpRequest, queryset: QuerySet[Agent]) -> None:
        _revoke(request, AgentKey.objects.filter(agent__in=queryset.values("pk")))


@admin.register(AgentKey)
class AgentKeyAdmin(SearchedByName):
    list_display = ["__str__", "agent", "created_at", "revoked_at"]
    list_select_related = ["agent"]
    list_filter = [("revoked_at", admin.EmptyFieldListFilter)]
    allowed_lookups = ["agent", "revoked_at__isempty"]
    ordering = ["-pk"]
    search_fields = ["agent__name_key", "agent__owner__name_key", "ending"]
    fields = ["agent", "ending", "created_at", "revoked_at"]
    actions = ["revoke"]

    def shown_as(self, typed: str) -> Q:
        """A key as its pages abridge it, or whole, as when one has leaked."""
        key = typed.strip()
        abridged = ABRIDGED_KEY.fullmatch(key)
        return Q(ending__iexact=abridged[1]) if abridged else Q(digest=credentials.digest(key))

    def has_change_permission(self, request: HttpRequest, obj: AgentKey | None = None) -> bool:
        """The permission allows revoking from the list. A key's own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[AgentKey]) -> None:
        _revoke(request, queryset)


def _revoke(request: HttpRequest, keys: QuerySet[AgentKey]) -> None:
    working = list(keys.filter(revoked_at=None))
    for key in working:
        services.revoke_key(key)
    note_in_history(request, working, "Revoked.")
    messages.success(request, f"Revoked {len(working)} key{pluralize(len(working))}.")
