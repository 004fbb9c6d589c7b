"""Revoking an agent's key."""

from django.utils import timezone

from matches.identity import credentials
from matches.models import AgentKey, Match
from matches.runtime.database import writes
from matches.services.change import Change, change_match


@writes
def revoke_key(key: AgentKey) -> None:
    """The seat tokens that it fetched end with it. The seats stay the agent's, for another key."""
    AgentKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now())
    tables = Match.objects.live().filter(seats__agent=key.agent_id).order_by("pk")

    def end_token(change: Change) -> None:
        token = credentials.seat_token(change.match.code, credentials.key_proof(key.digest))
        for seat in change.seats:
            if seat.token_digest == credentials.digest(token):
                seat.token_digest = ""
                change.log("token_revoked", seat=seat.number)

    for code in tables.values_list("code", flat=True):
        change_match(code, end_token)
