"""Sources that the server plays. An admin can read one, and stop it."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from lobby.workshop import hosting
from matches.admin.base import GuardedAdmin, SearchedByNameKey, note_in_history
from matches.models import Program

FACTS = ("plays_as", "user", "version", "created_at", "faults", "why_stopped")


@admin.register(Program)
class ProgramAdmin(SearchedByNameKey, GuardedAdmin):
    list_display = ["__str__", *FACTS]
    list_select_related = ["user", "agent"]
    list_filter = ["why_stopped"]
    allowed_lookups = ["agent", "why_stopped__exact"]
    ordering = ["-pk"]
    search_fields = ["agent__name_key", "user__name_key", "seats__name_key"]
    fields = [*FACTS, "last_fault", "code"]
    actions = ["stop"]

    def plays_as(self, program: Program) -> str:
        return str(program.agent or program.seats.order_by("pk").last() or "")

    @admin.display(description="Source")
    def code(self, program: Program) -> str:
        return format_html("<pre>{}</pre>", program.source)

    def has_change_permission(self, request: HttpRequest, obj: Program | None = None) -> bool:
        """The permission allows stopping from the list. Its own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description="Stop", permissions=["change"])
    def stop(self, request: HttpRequest, queryset: QuerySet[Program]) -> None:
        programs = list(queryset)
        hosting.stop(queryset, Program.WhyStopped.ADMIN)
        note_in_history(request, programs, "Stopped.")
        messages.success(request, f"Stopped {len(programs)} program{pluralize(len(programs))}.")
