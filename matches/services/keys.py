"""Revoking an agent's key."""

from django.utils import timezone

from matches.identity import credentials
from matches.models import AgentKey, Match
from matches.runtime.database import writes
from matches.services.account_changes import end_token
from matches.signals import key_revoked


@writes
def revoke_key(key: AgentKey) -> None:
    """The seat tokens that it fetched end with it. The seats stay the agent's, for another key."""
    AgentKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    proof = credentials.key_proof(key.digest)
    tables = Match.objects.live().filter(seats__agent=key.agent_id).order_by("pk")
    for code in tables.values_list("code", flat=True):
        end_token(credentials.digest(credentials.seat_token(code, proof)))
    key_revoked.send(AgentKey, key=key)
