"""A player's registered agents."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from lobby.accounts.views import signed_in
from lobby.agents import registration
from lobby.agents.forms import AgentForm
from matches import services
from matches.display.words import isolated
from matches.identity import credentials
from matches.models import Agent, AgentKey
from matches.runtime import addresses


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
        messages.info(request, gettext("No key has been made. Press New key for one."))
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
    done = gettext("The key %(key)s is revoked, and so are its seat tokens.")
    messages.success(request, done % {"key": isolated(key)})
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
            messages.success(request, gettext("The agent is deleted."))
            return redirect("agents:list")
    agent = get_object_or_404(signed_in(request).agents, pk=pk)
    return render(request, "lobby/agents/delete.html", {"agent": agent})


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    working = AgentKey.objects.filter(revoked_at=None).order_by("pk")
    owned = signed_in(request).agents.select_related("rating", "program").order_by("name_key")
    defaults = {
        "agents": owned.prefetch_related(Prefetch("keys", working, "working_keys")),
        "form": AgentForm(),
        "request_key": credentials.new_secret(),
        "site_url": addresses.site_url(request),
    }
    return render(request, "lobby/agents/list.html", defaults | context)
