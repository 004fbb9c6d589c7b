"""Matches. There is no form that saves one: every change is an action, done by the services."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.contrib.auth import get_user_model
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Case, F, Max, QuerySet, When
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from matches.admin import actions
from matches.admin.actions import HandOverForm, RenameForm, TurnForm, TurnsForm, run_on_tables
from matches.admin.base import GuardedAdmin
from matches.admin.search import DayFilter, search
from matches.display.house_bots import HOUSE_BOTS
from matches.display.pieces import past_rounds, players_of, stake_of
from matches.game.strategies import DEFAULT_STRATEGY
from matches.identity.names import MAX_NAME_LENGTH
from matches.models import Match
from matches.records.snapshot import Snapshot, load

MOST_AT_ONCE = 500
# Matches that are over have no idle time.
IDLE_SINCE = Case(When(ended_at=None, then=F("changed_at")))
# The first round's clock may have a head start. A table that is yet to start has no round.
ROUND_OPENED_AT = Coalesce(
    Case(When(round__gt=1, then="clock_started_at")), "started_at", "created_at"
)

BUTTONS: dict[str, tuple[actions.TableAction, type[forms.Form]]] = {
    "start": (actions.FILL_AND_START, forms.Form),
    "play-turn": (actions.PLAY_TURN_NOW, TurnForm),
    "abandon": (actions.ABANDON, forms.Form),
    "unlist": (actions.UNLIST, forms.Form),
    "hand-over": (actions.HAND_TO_BOT, HandOverForm),
    "rename": (actions.RENAME_SEAT, RenameForm),
}


@admin.register(Match)
class MatchAdmin(GuardedAdmin):
    list_display = ["code", "players", "progress", "idle", "listed", "is_rated", "made", "links"]
    list_filter = ["status", DayFilter, "listed", "rated"]
    allowed_lookups = ["status__exact", "day", "listed__exact", "rated__exact"]
    ordering = ["-pk"]
    search_fields = ["code"]  # Only to show the box: `search` does the work.
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    actions = ["fill_and_start", "play_turn_now", "unlist", "abandon"]

    # The list

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return search(queryset, search_term), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        seen = Match.objects.live().aggregate(seen_at=Max(ROUND_OPENED_AT))
        context = {"title": "Matches", **seen, **(extra_context or {})}
        return super().changelist_view(request, context)

    def players(self, match: Match) -> str:
        return format_html_join(", ", "<bdi>{}</bdi>", ([seat.name] for seat in match.seats.all()))

    @admin.display(description="status", ordering="status")
    def progress(self, match: Match) -> str:
        if match.status == Match.Status.WAITING:
            return f"Waiting, {len(match.seats.all())} of {match.seat_count} seated"
        if match.status == Match.Status.PLAYING:
            return f"Playing round {match.round}"
        return match.get_status_display()

    @admin.display(ordering=IDLE_SINCE.asc(nulls_last=True))
    def idle(self, match: Match) -> str:
        """How long a table that is not over has gone without a change."""
        if match.is_over:
            return ""
        minutes, seconds = divmod(int((timezone.now() - match.changed_at).total_seconds()), 60)
        return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"

    @admin.display(description="rated", ordering="rated", boolean=True)
    def is_rated(self, match: Match) -> bool:
        return match.counts_for_ratings

    @admin.display(description="made (UTC)", ordering="pk")
    def made(self, match: Match) -> str:
        return f"{match.created_at:%Y-%m-%d %H:%M}"

    @admin.display(description="open")
    def links(self, match: Match) -> str:
        return render_to_string("admin/matches/match/links.html", {"match": match})

    @admin.action(description="Fill with bots and start", permissions=["change"])
    def fill_and_start(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        run_on_tables(request, actions.FILL_AND_START, _chosen(request, queryset))

    @admin.action(description="Play the turn now", permissions=["change"])
    def play_turn_now(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        form = TurnsForm(request.POST)
        if not form.is_valid():
            raise BadRequest("The list's time cannot be read.")
        codes = _chosen(request, queryset)
        run_on_tables(request, actions.PLAY_TURN_NOW, codes, **form.cleaned_data)

    @admin.action(description="Unlist", permissions=["change"])
    def unlist(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        run_on_tables(request, actions.UNLIST, _chosen(request, queryset))

    @admin.action(description="Abandon…", permissions=["change"])
    def abandon(self, request: HttpRequest, queryset: QuerySet[Match]) -> HttpResponse | None:
        # Only these count towards the limit: a class's bots finish hundreds of matches a lesson.
        live = queryset & Match.objects.live()
        if not live.exists():
            messages.warning(request, "Nothing needed doing: those matches are already over.")
            return None
        codes = _chosen(request, live)
        if codes and "confirmed" not in request.POST:
            # The question names the tables, so that none made meanwhile is swept up with them.
            tables = [(match, self.progress(match), self.players(match)) for match in live]
            context = {"tables": tables, "already_over": queryset.count() - len(tables)}
            return self._page(request, "abandon.html", "Abandon these tables?", context)
        run_on_tables(request, actions.ABANDON, codes)
        return None

    # One table

    def get_urls(self) -> list[URLPattern]:
        press = self.admin_site.admin_view(require_POST(self.press))
        return [path("<int:pk>/press/", press, name="matches_match_press"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        match = self._match(request, object_id)
        context = detail_context(load(match.code)) | {
            "object_id": match.pk,
            "press_url": self._url(request, "admin:matches_match_press", match),
            "may_act": self.has_change_permission(request),
            "preserved_filters": self.get_preserved_filters(request),
        }
        return self._page(request, "detail.html", f"Table {match.code}", context)

    def press(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        match = self._match(request, str(pk))
        try:
            action, form_class = BUTTONS[request.POST["button"]]
        except KeyError:
            raise BadRequest("There is no such button.") from None
        form = form_class(request.POST)
        if form.is_valid():
            run_on_tables(request, action, [match.code], **form.cleaned_data)
        for field in form:
            for error in field.errors:
                messages.error(request, f"{field.label}: {error}")
        return redirect(self._url(request, "admin:matches_match_change", match))

    def _url(self, request: HttpRequest, name: str, match: Match) -> str:
        """It carries the list's search and filters, for the way back."""
        kept: dict[str, Any] = {
            "opts": self.opts,
            "preserved_filters": self.get_preserved_filters(request),
        }
        return add_preserved_filters(kept, reverse(name, args=[match.pk]))

    def _match(self, request: HttpRequest, object_id: str) -> Match:
        match: Match | None = self.get_object(request, object_id)
        if match is None:
            raise Http404
        return match

    def _page(
        self, request: HttpRequest, template: str, title: str, context: dict[str, Any]
    ) -> HttpResponse:
        frame = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/matches/match/{template}", frame | context)


def _chosen(request: HttpRequest, queryset: QuerySet[Match]) -> list[str]:
    codes = list(queryset.values_list("code", flat=True)[: MOST_AT_ONCE + 1])
    if len(codes) <= MOST_AT_ONCE:
        return codes
    messages.error(
        request, f"Nothing was done: choose at most {MOST_AT_ONCE} tables. Filter the list first."
    )
    return []


class Line(NamedTuple):
    seq: int
    time: str
    what: str
    details: str


def detail_context(snapshot: Snapshot) -> dict[str, Any]:
    log = snapshot.log()
    players = players_of(log)
    return {
        "log": log,
        "stake": stake_of(log),
        "created_at": snapshot.match.created_at,
        "listed": snapshot.match.listed,
        "is_rated": snapshot.match.counts_for_ratings,
        "is_over": snapshot.match.is_over,
        "turn_seconds": f"{log['turn_ms'] / 1000:g}",
        "players": players,
        "seats": list(zip(snapshot.seats, players, strict=True)),
        "names": [player.name for player in players],
        "past_rounds": past_rounds(log),
        "lines": [_line(**event) for event in log["events"]],
        "user_opts": get_user_model()._meta,
        "house_bots": HOUSE_BOTS.values(),
        "default_strategy": DEFAULT_STRATEGY,
        "longest_name": MAX_NAME_LENGTH,
    }


def _line(seq: int, at: str, type: str, **details: object) -> Line:
    facts = (f"{name} {value}" for name, value in details.items() if _says_something(value))
    time = at.replace("T", " ").partition(".")[0]
    return Line(seq, time, type.replace("_", " "), ", ".join(facts).replace("_", " "))


def _says_something(value: object) -> bool:
    return value is not False and value not in (None, [])
