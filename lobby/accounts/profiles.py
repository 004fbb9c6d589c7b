"""The history of an account or an agent, as a page and as files."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby import downloads
from lobby.accounts import exports
from lobby.accounts.forms import HistoryFilter
from lobby.accounts.history import Profile, entries, entries_in_batches
from lobby.accounts.models import User
from lobby.agents import online
from lobby.ratings.views import rating_chart
from matches.identity.names import named
from matches.identity.players import Identity
from matches.identity.subjects import Subject
from matches.models import Agent
from matches.reporting import Company, reporting_page
from matches.runtime import limits

MATCHES_PER_PAGE = 20


@require_safe
@never_cache
@limits.HISTORY_PAGES.turn()
def profile(request: HttpRequest, **whose: str) -> HttpResponse:
    shown = _find(request, **whose)
    form = HistoryFilter(request.GET)
    seats = form.narrow(shown.seats())
    page = Paginator(seats, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    rating = shown.rating()
    context = {
        "profile": shown,
        "totals": shown.totals(),
        "rating": rating,
        "chart": rating and rating_chart(rating),
        "agents": [] if shown.agent else shown.owner.agents.select_related("rating").order_by("pk"),
        "online": shown.agent
        and next(iter(online.agents(Agent.objects.online().filter(pk=shown.agent.pk))), None),
        "form": form,
        "page": page,
        "entries": entries(shown, seats[max(page.start_index() - 1, 0) : page.end_index()]),
    }
    return render(request, "lobby/profile/page.html", context)


@require_safe
@never_cache
def export(request: HttpRequest, extension: str, **whose: str) -> HttpResponseBase:
    """Every page of what the same query string shows."""
    shown = _find(request, **whose)
    limits.spend(downloads.RATE, request.META["REMOTE_ADDR"])
    batches = entries_in_batches(shown, HistoryFilter(request.GET).narrow(shown.seats()))
    matches = (match for batch in batches for match in exports.records(batch))
    title = f"{shown.name} matches"
    if extension == "csv":
        return exports.csv_file(title, matches)
    return downloads.json_file(title, {"name": shown.name, "matches": matches})


@reporting_page
def report(request: HttpRequest, **whose: str) -> Company:
    shown = _find(request, **whose)
    owner, agent = shown.owner, shown.agent
    subjects = {"agent": Subject(agent.name, Identity(owner.pk, agent.pk))} if agent else {}
    # Translators: the person whose agent it is.
    note = gettext("Owner") if agent else ""
    subjects["account"] = Subject(owner.username, Identity(owner.pk), note=note)
    return Company(subjects, shown.url)


def _find(request: HttpRequest, username: str = "", agent_name: str = "") -> Profile:
    if username and (user := named(User.objects.filter(is_active=True), username)):
        return Profile.of_player(user, request.user.pk)
    agents = Agent.objects.filter(owner__is_active=True).select_related("owner")
    if agent_name and (agent := named(agents, agent_name)):
        return Profile.of_agent(agent, request.user.pk)
    raise Http404
