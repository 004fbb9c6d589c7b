from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from lobby.accounts.views import signed_in
from lobby.agents import registration
from lobby.agents.forms import AgentForm
from lobby.workshop import editor, guide, hosting, reports, sources, versions
from lobby.workshop.forms import PublishForm, TrialForm
from lobby.workshop.models import Report, Version
from matches.display.words import isolated
from matches.forms import cleaned
from matches.htmx import HtmxRequest, go_to
from matches.identity import browsers, credentials
from matches.identity.names import named
from matches.identity.players import Identity
from matches.models import Agent
from matches.refusals import BadRequest, Refusal
from matches.runtime import database, limits
from matches.runtime.addresses import site_url


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    server = site_url(request)
    context = editor.context(request) | {"server": server, "snippets": guide.snippets(server)}
    return render(request, editor.PAGE, context)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """The page calls it as its author types."""
    try:
        version = editor.save(request, is_final=False)
    except Refusal as refusal:
        return JsonResponse({"refusal": refusal.message}, status=refusal.status)
    return JsonResponse({"isLatest": version == versions.of(Identity.of_request(request)).first()})


@editor.action
def test(request: HtmxRequest, version: Version) -> HttpResponse:
    against = cleaned(TrialForm(request.POST))["against"]
    database.release_connection()
    trial = async_to_sync(sources.try_out)(version.source, editor.asker_of(request), against)
    reading = reports.Reading(reports.keep(version, trial))
    progress = editor.progress(Identity.of_request(request), against)
    return editor.show(request, progress | {"reading": reading})


@editor.action
def play(request: HtmxRequest, version: Version) -> HttpResponse:
    editor.check(request, version)
    limits.spend(limits.NEW_TABLES, request.META["REMOTE_ADDR"])
    # A repeat finds the same table, unless the source has changed since.
    key = f"{request.POST.get('request_key') or credentials.new_secret()} {version.pk}"
    match = hosting.play_own_bot(browsers.seat_request(request, "", key), version.source)
    return go_to(request, match.get_absolute_url())


@editor.action
def publish(request: HtmxRequest, version: Version) -> HttpResponse:
    if not request.user.is_authenticated:
        raise BadRequest(gettext("Sign in to publish. Your work is saved, and will be here."))
    name = cleaned(PublishForm(request.POST))["agent"]
    database.release_connection()
    async_to_sync(sources.check_that_it_plays)(version.source, editor.asker_of(request))
    agent = _own_agent(request, name)
    versions.keep_replaced(version, agent.programs.last())
    program = hosting.host(agent, version.source)
    agents = editor.own_agents(Identity.of_request(request))
    return editor.show(request, {"published": program, "own_agents": agents})


def _own_agent(request: HttpRequest, name: str) -> Agent:
    """It is registered, if the name is new."""
    owner = signed_in(request)
    if agent := named(owner.agents.all(), name):
        return agent
    form = AgentForm({"name": name}, instance=Agent(owner=owner))
    cleaned(form)
    try:
        registration.add(form.instance)
    except ValidationError as refusal:
        raise BadRequest(str(refusal.message)) from None
    return form.instance


@never_cache
@login_required
def unhost(request: HttpRequest, pk: int) -> HttpResponse:
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    if request.method == "POST":
        hosting.unhost(agent)
        done = gettext("%(name)s finishes its matches, and takes no more.")
        messages.success(request, done % {"name": isolated(agent.name)})
    return redirect("workshop:page")


@require_safe
@never_cache
def earlier_versions(request: HttpRequest) -> HttpResponse:
    own = versions.of(Identity.of_request(request))
    reported = Prefetch("reports", Report.objects.defer("details").order_by("made_at"))
    context = {"versions": own.prefetch_related(reported)}
    return render(request, "lobby/workshop/versions.html", context)


@require_safe
@never_cache
def lost_game(request: HttpRequest, pk: int) -> HttpResponse:
    """Asked for apart, since solving its positions takes longer than the whole test."""
    own = Report.objects.filter(version__in=versions.of(Identity.of_request(request)))
    reading = reports.Reading(get_object_or_404(own, pk=pk))
    if not reading.report.lost:
        raise Http404
    database.release_connection()
    graded = async_to_sync(sources.grade)(*reading.lost_game, editor.asker_of(request))
    slides = reading.slides(graded)
    costliest = max(slides, key=lambda each: each[2].cost)[0].reveal.round
    return render(
        request, "lobby/workshop/lost_game.html", {"slides": slides, "costliest": costliest}
    )
