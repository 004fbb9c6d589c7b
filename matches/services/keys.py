"""Revoking an agent's key."""

from django.utils import timezone

from matches.identity import credentials
from matches.models import Agent, AgentKey, Match
from matches.runtime.database import writes
from matches.services.account_changes import end_token
from matches.signals import key_revoked


@writes
def revoke_key(key: AgentKey) -> None:
    """The seat tokens that it fetched end with it. The seats stay the agent's, for another key."""
    AgentKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    _take_offline(key)
    proof = credentials.key_proof(key.digest)
    tables = Match.objects.live().filter(seats__agent=key.agent_id).order_by("pk")
    for code in tables.values_list("code", flat=True):
        end_token(credentials.digest(credentials.seat_token(code, proof)))
    key_revoked.send(AgentKey, key=key)


def _take_offline(key: AgentKey) -> None:
    """Unless it is online with another key. Its next call with one that works brings it back."""
    agent = Agent.objects.select_for_update(no_key=True).get(pk=key.agent_id)
    if agent.online_with == key.digest or not agent.keys.filter(revoked_at=None).exists():
        Agent.objects.filter(pk=agent.pk).update(accepts=0)
