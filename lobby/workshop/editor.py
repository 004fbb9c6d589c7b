"""The page with the editor, and how its buttons are answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bots.hosting import limits as bounds
from bots.hosting.mistakes import MODULES
from lobby.workshop import sources, versions
from lobby.workshop.example import example_rows
from lobby.workshop.forms import EditorForm
from lobby.workshop.models import Report, Version
from lobby.workshop.opponents import OPPONENTS, STARTERS
from lobby.workshop.refusals import BadSource
from lobby.workshop.reports import Reading
from lobby.workshop.sharing import Asker
from matches.forms import cleaned
from matches.htmx import HtmxRequest, View
from matches.identity import credentials
from matches.identity.players import Identity
from matches.models import Agent, Program
from matches.refusals import Refusal
from matches.runtime import database

PAGE = "lobby/workshop/page.html"


def asker_of(request: HttpRequest) -> Asker:
    return Asker.of(request, Identity.of_request(request).guest_digest)


def context(request: HttpRequest) -> dict[str, Any]:
    author = Identity.of_request(request)
    latest = versions.of(author).first()
    report = latest and latest.reports.order_by("made_at").last()
    return progress(author, report.against if report else "") | {
        "source": latest.source if latest else STARTERS[0].source,
        "is_first_visit": latest is None,
        "reading": report and Reading(report),
        "tab": credentials.new_secret(),
        # It outlasts signing up, and not signing out.
        "browser": credentials.digest(f"workshop {author.guest_digest}")[:16],
        "starters": STARTERS,
        "example": example_rows(),
        "limits": vars(bounds),
        "modules": MODULES,
        "is_hosting": settings.HOSTING,
        "lacks_interpreter": settings.LACKS_INTERPRETER,
        "own_agents": own_agents(author),
        "live_fault": latest_fault(author),
    }


def progress(author: Identity, chosen: str = "") -> dict[str, Any]:
    wins = Report.objects.filter(version__in=versions.of(author), has_beaten=True)
    beaten = set(wins.values_list("against", flat=True))
    unbeaten = next((each for name, each in OPPONENTS.items() if name not in beaten), None)
    return {
        "opponents": OPPONENTS.values(),
        "beaten": beaten,
        "next_opponent": unbeaten,
        "chosen": chosen or (unbeaten.strategy if unbeaten else [*OPPONENTS][-1]),
    }


def own_agents(author: Identity) -> list[tuple[Agent, Program | None]]:
    """Each with its latest version, hosted or not."""
    agents = Agent.objects.filter(owner=author.user_id or 0).select_related("rating")
    return [(agent, agent.programs.last()) for agent in agents.order_by("name_key")]


def latest_fault(author: Identity) -> Program | None:
    """The bot that they last played or entered, if it has gone wrong."""
    program = Program.objects.filter(author.lookup(), agent=None).order_by("pk").last()
    return program if program and program.faults else None


def save(request: HttpRequest, *, is_final: bool) -> Version:
    sources.require_hosting()
    sent, author = cleaned(EditorForm(request.POST)), Identity.of_request(request)
    typed, address = (sent["tab"], sent["edit"], sent["source"]), request.META["REMOTE_ADDR"]
    return versions.save(author, *typed, is_final=is_final, address=address)


def check(request: HttpRequest, version: Version) -> None:
    database.release_connection()
    async_to_sync(sources.check)(version.source, asker_of(request))


def action(act: Callable[..., HttpResponse]) -> View:
    """Makes a view of a function of the saved version. A refusal is shown under the editor."""

    @require_POST
    @never_cache
    @wraps(act)
    def view(request: HtmxRequest, **route: Any) -> HttpResponse:
        try:
            return act(request, save(request, is_final=True), **route)
        except BadSource as refusal:
            return show(request, {"mistake": refusal.mistake}, 422)
        except Refusal as refusal:
            return show(request, {"refusal": refusal.message}, 409)

    return view


def show(request: HtmxRequest, outcome: dict[str, Any], status: int = 200) -> HttpResponse:
    if request.htmx:
        return render(request, f"{PAGE}#answer", outcome, status=status)
    typed = {"source": request.POST.get("source", ""), "reading": None}
    return render(request, PAGE, context(request) | typed | outcome, status=status)
