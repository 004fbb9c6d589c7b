"""Revoking an agent's key."""

from django.db import transaction
from django.utils import timezone

from matches import credentials
from matches.database import writes
from matches.models import AgentKey, Match
from matches.services.change import changing


@writes
@transaction.atomic
def revoke_key(key: AgentKey) -> None:
    """The seat tokens that it fetched end with it. The seats stay the agent's, for another key."""
    AgentKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    tables = Match.objects.live().filter(seats__agent=key.agent_id).order_by("pk")
    for code in tables.values_list("code", flat=True):
        token = credentials.seat_token(code, credentials.key_proof(key.digest))
        with changing(code) as change:
            for seat in change.seats:
                if seat.token_digest == credentials.digest(token):
                    seat.token_digest = ""
                    change.log("token_revoked", seat=seat.number)
