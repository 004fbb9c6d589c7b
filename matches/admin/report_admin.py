"""The queue of reported names. It never says who made a report."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from matches.admin.base import GuardedAdmin, SearchedByPlainName, note_in_history
from matches.models import PlayerReport
from matches.services import verdicts

Status = PlayerReport.Status


class StatusFilter(admin.SimpleListFilter):
    """The list opens on those that wait."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Status.choices

    def value(self) -> str:
        return super().value() or Status.OPEN

    def choices(self, changelist: Any) -> Any:
        _all, *each_status = super().choices(changelist)
        return each_status

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(status=self.value())


def _link(row: Model, label: str) -> str:
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('{} <a href="{}"><bdi>{}</bdi></a>', label, url, row)


@admin.register(PlayerReport)
class ReportAdmin(SearchedByPlainName, GuardedAdmin):
    list_display = ["reported_name", "who", "where", "created_at"]
    list_display_links = None
    list_select_related = ["their_user", "their_agent", "match"]
    list_filter = [StatusFilter]
    show_facets = admin.ShowFacets.NEVER
    allowed_lookups = ["status"]
    search_fields = ["name", "match__code"]
    ordering = ["pk"]
    readonly_fields = ["reported_name", "who", "where", "created_at", "status"]
    fields = [*readonly_fields]
    actions = ["rename", "suspend", "dismiss"]

    def has_change_permission(self, request: HttpRequest, obj: PlayerReport | None = None) -> bool:
        """The permission allows the list's actions. A report's own page has nothing to save."""
        return obj is None and super().has_change_permission(request)

    @admin.display(description="name", ordering="name")
    def reported_name(self, report: PlayerReport) -> str:
        return format_html("<b><bdi>{}</bdi></b>", report.name)

    def who(self, report: PlayerReport) -> str:
        if report.their_agent and report.their_user:
            agent, owner = _link(report.their_agent, "Agent"), _link(report.their_user, "of")
            return format_html("{} {}", agent, owner)
        if report.their_user:
            return _link(report.their_user, "Account")
        return "A guest" if report.their_guest_digest else "An unregistered program"

    def where(self, report: PlayerReport) -> str:
        places = [_link(report.match, "Match")] if report.match else []
        if report.parent_url:
            places.append(format_html('Tournament <a href="{0}">{0}</a>', report.parent_url))
        return format_html_join(" · ", "{}", zip(places)) or "No match"

    @admin.action(description="Rename: give them a made-up name", permissions=["change"])
    def rename(self, request: HttpRequest, queryset: QuerySet[PlayerReport]) -> None:
        self._decide(request, queryset, lambda each: f"is now {verdicts.rename(each)}")

    @admin.action(description="Suspend them, and replace the name", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[PlayerReport]) -> None:
        def suspend(report: PlayerReport) -> str:
            verdicts.suspend(report)
            if report.their_user_id or report.their_guest_digest:
                return "is suspended"
            return "has left its tables. An unregistered program cannot be kept from coming back"

        self._decide(request, queryset, suspend)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[PlayerReport]) -> None:
        reports = list(queryset)
        for report in reports:
            verdicts.dismiss(report)
        note_in_history(request, reports, "Dismissed.")
        messages.success(request, f"Dismissed: {len(reports)}.")

    def _decide(
        self,
        request: HttpRequest,
        reports: QuerySet[PlayerReport],
        act: Callable[[PlayerReport], str],
    ) -> None:
        for chosen in list(reports):
            # An earlier one may have been about the same player, and have closed this one too.
            report = PlayerReport.objects.filter(pk=chosen.pk, status=chosen.status).first()
            if report is None:
                continue
            if report.their_user and report.their_user.is_staff:
                messages.error(request, f"{report.name} is staff. Change them under Users.")
                continue
            messages.success(request, f"{report.name} {act(report)}.")
            report.refresh_from_db(fields=["status"])
            note_in_history(request, [report], f"{report.get_status_display()}.")
