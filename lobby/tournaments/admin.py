"""Tournaments in the admin. Every change goes through the services, and so reaches open pages."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import entries, organising, rounds
from matches.admin.base import GuardedAdmin, SearchedByPlainName, note_in_history
from matches.forms import NameField
from matches.refusals import Refusal


class NameForm(forms.ModelForm[Any]):
    name = NameField()


def _do_to_each(
    request: HttpRequest, rows: QuerySet[Any], done: str, work: Callable[[Any], None]
) -> None:
    for row in rows:
        try:
            work(row)
        except Refusal as refusal:
            messages.error(request, f"{row}: {refusal.message}")
        else:
            note_in_history(request, [row], f"{done}.")
            messages.success(request, f"{done}: {row}.")


@admin.register(Tournament)
class TournamentAdmin(SearchedByPlainName, GuardedAdmin):
    list_display = ["name", "code", "status", "round", "entered", "listed", "created_at"]
    list_filter = ["status", "listed"]
    allowed_lookups = ["status__exact", "listed__exact"]
    search_fields = ["name", "code"]
    ordering = ["-pk"]
    readonly_fields = [
        *("code", "status", "round", "entered", "user", "format", "seats", "rounds"),
        *("turn_ms", "entry", "pause_ms", "made_up_names", "door_closed", "created_at"),
    ]
    fields = ["name", "listed", *readonly_fields]
    form = NameForm
    actions = ["start_next_round", "end"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        rows: QuerySet[Tournament] = super().get_queryset(request).annotate(size=Count("entrants"))
        return rows

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        # After the admin's transaction, since it locks the tournament and then its matches.
        transaction.on_commit(partial(organising.amend, obj.code, name=obj.name, listed=obj.listed))

    @admin.display(description="entrants")
    def entered(self, tournament: Any) -> str:
        url = reverse("admin:tournaments_entrant_changelist", query={"tournament": tournament.pk})
        return format_html('<a href="{}">{} entered</a>', url, tournament.size)

    @admin.action(description="Start the next round", permissions=["change"])
    def start_next_round(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        _do_to_each(
            request, queryset, "Round started", lambda t: rounds.start_round(t.code, t.round + 1)
        )

    @admin.action(description="End", permissions=["change"])
    def end(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        _do_to_each(request, queryset, "Ended", lambda each: organising.finish(each.code))


@admin.register(Entrant)
class EntrantAdmin(SearchedByPlainName, GuardedAdmin):
    list_display = ["name", "tournament", "kind", "why_out", "removed"]
    list_select_related = ["tournament"]
    allowed_lookups = ["tournament"]
    search_fields = ["name", "tournament__code"]
    readonly_fields = ["own_name", "tournament", "kind", "user", "agent", "why_out", "removed"]
    fields = ["name", *readonly_fields]
    form = NameForm
    actions = ["remove", "restore"]

    def save_model(self, request: HttpRequest, obj: Entrant, form: Any, change: bool) -> None:
        # After the admin's transaction, since it locks the tournament and then its matches.
        transaction.on_commit(partial(entries.rename, Entrant.objects.get(pk=obj.pk), obj.name))

    @admin.action(description="Remove from the tournament", permissions=["change"])
    def remove(self, request: HttpRequest, queryset: QuerySet[Entrant]) -> None:
        _do_to_each(request, queryset, "Removed", entries.remove)

    @admin.action(description="Undo the removal", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Entrant]) -> None:
        _do_to_each(request, queryset, "Restored", entries.restore)
