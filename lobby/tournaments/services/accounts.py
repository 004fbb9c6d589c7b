"""What becomes of entries when something happens to their account, agent or key."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lobby.accounts.models import User
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import entries, organising
from matches import services
from matches.admin.base import forget_in_history
from matches.identity import credentials
from matches.identity.names import FORGOTTEN_NAME
from matches.identity.players import Identity
from matches.models import Agent, AgentKey


def keep_guest_entries(request: HttpRequest, user: User, **_: Any) -> None:
    """Where the account has an entry already, that is the one it keeps.

    A tournament that the guest runs is not handed over unasked, and nor is their entry in it:
    anybody may be signing in.
    """
    guest = Identity(guest_digest=Identity.of_browser(request.COOKIES, None).guest_digest)
    own = Entrant.objects.filter(guest.lookup()).exclude(
        tournament__guest_digest=guest.guest_digest
    )
    for entrant in own.exclude(tournament__entrants__user=user):
        entries.update(entrant, user=user, guest_digest=None)


def hand_over(tournament: Tournament, owner: Identity) -> None:
    """A guest's tournament goes to their account or their new guest id, with their own entry."""
    columns = {"user_id": owner.user_id, "guest_digest": owner.guest_digest}
    own = tournament.entrants.filter(Identity(guest_digest=tournament.guest_digest).lookup())
    if (entrant := own.first()) and not tournament.entrants.filter(owner.lookup()).exists():
        if not entrant.removed:
            services.give_seats(entries.seats_of(entrant), owner)
        entries.update(entrant, **columns)
    organising.amend(tournament.code, **columns)


def rename_entries(player: Identity, old: str, new: str, **_: Any) -> None:
    for entrant in Entrant.objects.filter(player.lookup(), name=old):
        entries.rename(entrant, new)


def withdraw_suspended(user_id: int, **_: Any) -> None:
    for entrant in _entries_of(user_id).filter(former_owner=None):
        entries.update(entrant, why_out=Entrant.WhyOut.ABSENT, token_digest="")


def forget_account(instance: User, **_: Any) -> None:
    forget_in_history(_entries_of(instance.pk))
    for entrant in _entries_of(instance.pk):
        _close(entrant, name=FORGOTTEN_NAME, user=None, former_owner=None)


def withdraw_agent(instance: Agent, **_: Any) -> None:
    """Its entries keep its name, which must still go when its owner's account does."""
    for entrant in Entrant.objects.filter(agent=instance):
        _close(entrant, former_owner=instance.owner_id)


def _close(entrant: Entrant, **fields: object) -> None:
    entries.update(entrant, why_out=Entrant.WhyOut.DELETED, agent=None, token_digest="", **fields)


def end_tokens_of(key: AgentKey, **_: Any) -> None:
    """The entry stays the agent's, for another key. With none left it cannot play, and sits out."""
    proof = credentials.key_proof(key.digest)
    can_play = AgentKey.objects.working().filter(agent=key.agent_id).exists()
    for entrant in Entrant.objects.filter(agent=key.agent_id).select_related("tournament"):
        token = entries.token_of(entrant.tournament.code, proof)
        if entrant.token_digest == credentials.digest(token):
            services.end_token(entrant.token_digest)
            entries.update(entrant, token_digest="")
        if not (can_play or entrant.withdrawn or entrant.tournament.is_over):
            entries.leave(entrant, Entrant.WhyOut.OWNER)


def issued_among(digests: Collection[str]) -> Iterable[tuple[str, str]]:
    entrants = Entrant.objects.filter(token_digest__in=digests).order_by()
    return entrants.values_list("token_digest", "tournament__code")


def _entries_of(user_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(
        Q(user=user_id) | Q(agent__owner=user_id) | Q(former_owner=user_id)
    )
