"""A player's registered agents. A new key is shown in the answer that makes it, and never again."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lobby import agents
from lobby.forms.agents import AgentForm
from lobby.views.account import signed_in
from matches import services
from matches.models import Agent, AgentKey
from matches.runtime import addresses


@never_cache
@login_required
def own_agents(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = AgentForm(request.POST, instance=Agent(owner=signed_in(request)))
    if form.is_valid():
        try:
            return _page(request, new_key=agents.register(form.instance), key_of=form.instance)
        except ValidationError as refusal:
            form.add_error(None, refusal)
    return _page(request, form=form)


@never_cache
@login_required
def add_key(request: HttpRequest, pk: int) -> HttpResponse:
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    if request.method == "POST":
        try:
            return _page(request, new_key=agents.add_key(agent), key_of=agent)
        except ValidationError as refusal:
            messages.error(request, refusal.message)
    return redirect("lobby:agents")


@require_POST
@login_required
def revoke_key(request: HttpRequest, pk: int) -> HttpResponse:
    key = get_object_or_404(AgentKey, pk=pk, agent__owner=request.user)
    services.revoke_key(key)
    messages.success(request, f"The key {key} is revoked, and so are the seat tokens it fetched.")
    return redirect("lobby:agents")


@never_cache
@login_required
def delete_agent(request: HttpRequest, pk: int) -> HttpResponse:
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    if request.method == "POST":
        try:
            agents.delete(agent)
        except ValidationError as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, "The agent is deleted.")
            return redirect("lobby:agents")
    return render(request, "lobby/agents/delete.html", {"agent": agent})


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    working = AgentKey.objects.filter(revoked_at=None).order_by("pk")
    owned = signed_in(request).agents.select_related("rating").order_by("name_key")
    defaults = {
        "agents": owned.prefetch_related(Prefetch("keys", working, "working_keys")),
        "form": AgentForm(),
        "site_url": addresses.site_url(request),
    }
    return render(request, "lobby/agents/list.html", defaults | context)
