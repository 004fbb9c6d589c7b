"""A player's registered agents, and the Write a bot page."""

import ast
import json
import re
from importlib import resources
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.accounts.views import signed_in
from lobby.agents import registration
from lobby.agents.forms import AgentForm
from matches import services
from matches.identity import credentials
from matches.models import Agent, AgentKey
from matches.runtime import addresses
from matches.runtime.addresses import site_url

FILE_NAME = "sample_bot.py"
SERVER_LINE = re.compile(r"^SERVER = .*$", re.MULTILINE)


@never_cache
@login_required
def own_agents(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    owner, request_key = signed_in(request), request.POST.get("request_key", "")
    form = AgentForm(request.POST, instance=Agent(owner=owner))
    if form.is_valid():
        try:
            key = registration.register(form.instance, request_key)
            return _page(request, new_key=key, key_of=form.instance)
        except ValidationError as refusal:
            form.add_error(None, refusal)
    if made := registration.key_made_by(request_key, owner.agents.all()):
        return _page(request, key_of=made[0], new_key=made[1])
    return _page(request, form=form)


@never_cache
@login_required
def add_key(request: HttpRequest, pk: int) -> HttpResponse:
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    if request.method != "POST":
        messages.info(request, "No key has been made. Press New key for one.")
        return redirect("agents:list")
    try:
        key = registration.add_key(agent, request.POST.get("request_key", ""))
    except ValidationError as refusal:
        messages.error(request, refusal.message)
        return redirect("agents:list")
    return _page(request, new_key=key, key_of=agent)


@never_cache
@login_required
def revoke_key(request: HttpRequest, pk: int) -> HttpResponse:
    """Whoever had to sign in again on the way arrives by GET, and is asked once more."""
    key = get_object_or_404(AgentKey, pk=pk, agent__owner=request.user)
    if request.method != "POST":
        return render(request, "lobby/agents/revoke.html", {"key": key})
    services.revoke_key(key)
    messages.success(request, f"The key {key} is revoked, and so are the seat tokens it fetched.")
    return redirect("agents:list")


@never_cache
@login_required
def delete_agent(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        try:
            # A repeat finds it gone already.
            if agent := signed_in(request).agents.filter(pk=pk).first():
                registration.delete(agent)
            elif Agent.objects.filter(pk=pk).exists():
                raise Http404
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, "The agent is deleted.")
            return redirect("agents:list")
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    return render(request, "lobby/agents/delete.html", {"agent": agent})


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    working = AgentKey.objects.filter(revoked_at=None).order_by("pk")
    owned = signed_in(request).agents.select_related("rating").order_by("name_key")
    defaults = {
        "agents": owned.prefetch_related(Prefetch("keys", working, "working_keys")),
        "form": AgentForm(),
        "request_key": credentials.new_secret(),
        "site_url": addresses.site_url(request),
    }
    return render(request, "lobby/agents/list.html", defaults | context)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    server = site_url(request)
    assistant = {"command": "lantern-mcp", "env": {"BASE": server}}
    snippets = {
        "run": f"curl -O {server}{reverse('agents:sample_bot')}\npython3 {FILE_NAME}",
        "choose": _function_in(_sample_source(), "choose"),
        "join": f"python3 {FILE_NAME} --join CODE",
        "simulate": f"lantern-auction balance_sim {FILE_NAME}:choose house",
        "series": f"lantern-bot {FILE_NAME} --base {server} --against master --matches 20",
        "check": f"lantern-bot check {FILE_NAME} --out report.html",
        "online": f"AGENT_KEY=lak_... lantern-bot {FILE_NAME} --base {server} --online",
        "league": "lantern-auction league submissions.zip --with house --out results/",
        "mcp": json.dumps({"mcpServers": {"lantern-auction": assistant}}, indent=2),
    }
    return render(request, "lobby/bot_guide.html", {"server": server, "snippets": snippets})


@require_safe
def sample_bot(request: HttpRequest) -> HttpResponse:
    """With this server's address filled in."""
    line = f"SERVER = {json.dumps(site_url(request))}"
    return HttpResponse(
        SERVER_LINE.sub(lambda _: line, _sample_source(), count=1),
        content_type="text/x-python; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, FILE_NAME)},
    )


def _sample_source() -> str:
    return resources.files("bots").joinpath(FILE_NAME).read_text(encoding="utf-8")


def _function_in(source: str, name: str) -> str | None:
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return ast.get_source_segment(source, next(node for node in functions if node.name == name))
