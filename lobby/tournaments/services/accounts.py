"""What becomes of entries when something happens to their account, agent or key."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lobby.models import User
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import entries, organising
from matches import services
from matches.identity import credentials
from matches.identity.names import FORGOTTEN_NAME
from matches.identity.players import Identity
from matches.models import Agent, AgentKey


def keep_guest_entries(request: HttpRequest, user: User, **_: Any) -> None:
    """Where the account has an entry already, that is the one it keeps."""
    guest = Identity(guest_digest=Identity.of_browser(request.COOKIES, None).guest_digest)
    for entrant in Entrant.objects.filter(guest.lookup()).exclude(tournament__entrants__user=user):
        entries.update(entrant, user=user, guest_digest=None)
    for tournament in Tournament.objects.filter(guest.lookup()):
        organising.amend(tournament.code, user=user, guest_digest=None)


def rename_entries(player: Identity, old: str, new: str, **_: Any) -> None:
    for entrant in Entrant.objects.filter(player.lookup(), name=old):
        entries.rename(entrant, new)


def withdraw_suspended(user_id: int, **_: Any) -> None:
    for entrant in _entries_of(user_id):
        entries.update(entrant, withdrawn=True, token_digest="")


def forget_account(instance: User, **_: Any) -> None:
    for entrant in _entries_of(instance.pk):
        entries.update(entrant, name=FORGOTTEN_NAME, withdrawn=True, token_digest="")


def withdraw_agent(instance: Agent, **_: Any) -> None:
    for entrant in Entrant.objects.filter(agent=instance):
        entries.update(entrant, withdrawn=True, token_digest="")


def end_tokens_of(key: AgentKey, **_: Any) -> None:
    """The entry stays the agent's, for another key."""
    proof = credentials.key_proof(key.digest)
    for entrant in Entrant.objects.filter(agent=key.agent_id).select_related("tournament"):
        token = entries.token_of(entrant.tournament.code, proof)
        if entrant.token_digest == credentials.digest(token):
            services.end_token(entrant.token_digest)
            entries.update(entrant, token_digest="")


def issued_among(digests: Collection[str]) -> Iterable[tuple[str, str]]:
    entrants = Entrant.objects.filter(token_digest__in=digests).order_by()
    return entrants.values_list("token_digest", "tournament__code")


def _entries_of(user_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(Q(user=user_id) | Q(agent__owner=user_id))
