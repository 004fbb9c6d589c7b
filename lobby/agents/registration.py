"""Registering agents, and their keys. Each function raises `ValidationError` to refuse."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext, ngettext

from lobby.accounts.models import User
from matches.admin.base import forget_in_history
from matches.identity import credentials
from matches.models import Agent, Match
from matches.runtime.database import writes

MOST_AGENTS = 10
MOST_KEYS = 3


def key_made_by(request_key: str, agents: Iterable[Agent]) -> tuple[Agent, str] | None:
    """What a twin of this request made, so that a repeat shows that key and makes no other."""
    for agent in agents if request_key else ():
        key = agent.key_for(request_key)
        if agent.keys.filter(digest=credentials.digest(key)).exists():
            return agent, key
    return None


@writes
def register(agent: Agent, request_key: str = "") -> str:
    """Save a new agent, and return its first key."""
    add(agent)
    return agent.issue_key(request_key)


@writes
def add(agent: Agent) -> None:
    owner = User.objects.select_for_update(no_key=True).get(pk=agent.owner_id)
    if owner.agents.count() >= MOST_AGENTS:
        reason = ngettext(
            "An account has at most %(most)s agent. Delete one first.",
            "An account has at most %(most)s agents. Delete one first.",
            MOST_AGENTS,
        )
        raise ValidationError(reason % {"most": MOST_AGENTS})
    try:
        agent.save()
    except IntegrityError:
        raise ValidationError(
            gettext("Somebody has just taken that name. Choose another.")
        ) from None


@writes
def add_key(agent: Agent, request_key: str = "") -> str:
    locked = Agent.objects.select_for_update(no_key=True).get(pk=agent.pk)
    if made := key_made_by(request_key, [locked]):
        return made[1]
    if locked.keys.filter(revoked_at=None).count() >= MOST_KEYS:
        reason = ngettext(
            "An agent has at most %(most)s key. Revoke one first.",
            "An agent has at most %(most)s keys. Revoke one first.",
            MOST_KEYS,
        )
        raise ValidationError(reason % {"most": MOST_KEYS})
    return locked.issue_key(request_key)


@writes
def delete(agent: Agent) -> None:
    """Its past seats keep its name, as an unregistered agent's would."""
    if table := Match.objects.live().filter(seats__agent=agent).first():
        reason = gettext(
            "This agent has a seat at table %(code)s. You can revoke its keys now, "
            "and delete it when that match is over."
        )
        raise ValidationError(reason % {"code": table.code})
    forget_in_history(Agent.objects.filter(pk=agent.pk))
    agent.delete()
