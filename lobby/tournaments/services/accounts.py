"""What becomes of entries when something happens to their account, agent or key."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser

from lobby.tournaments.display import placings
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import entries, organising
from matches import services
from matches.admin.base import forget_in_history
from matches.identity import credentials
from matches.identity.hooks import AccountHook
from matches.identity.names import FORGOTTEN_NAME
from matches.identity.players import Identity
from matches.models import Agent, AgentKey
from matches.runtime.database import writes


class EntrantHook(AccountHook):
    def join(self, guest: Identity, user: AbstractBaseUser) -> bool:
        """Where the account has an entry already, that is the one it keeps.

        A tournament that the guest runs is not handed over unasked, and nor is their entry in it:
        anybody may be signing in.
        """
        own = Entrant.objects.filter(guest.lookup())
        own = own.exclude(tournament__guest_digest=guest.guest_digest)
        for entrant in own.exclude(tournament__entrants__user=user.pk):
            entries.update(entrant, user=user, guest_digest=None)
        return True

    def rename(self, identity: Identity, old: str, new: str) -> None:
        for entrant in Entrant.objects.filter(identity.lookup(), name=old):
            entries.rename(entrant, new)

    def suspend(self, user_id: int) -> None:
        for entrant in Entrant.of_account(user_id).filter(former_owner=None):
            entries.update(entrant, why_out=Entrant.WhyOut.ABSENT, token_digest="")

    def delete(self, user_id: int) -> bool:
        for entrant in Entrant.of_account(user_id) | Entrant.objects.filter(program__user=user_id):
            writes(forget_in_history)(Entrant.objects.filter(pk=entrant.pk))
            if entrant.program_id:
                # A bot's seats are not the account's own, so nothing else finds them.
                services.take_away_seats(entries.seats_of(entrant))
                entries.rename(entrant, FORGOTTEN_NAME)
            _close(entrant, name=FORGOTTEN_NAME, user=None, former_owner=None, program=None)
        return True

    def delete_agent(self, agent: Agent) -> None:
        for entrant in Entrant.objects.filter(agent=agent):
            _close(entrant, former_owner=agent.owner_id)

    def revoke_key(self, key: AgentKey) -> None:
        """The entry stays the agent's, for another key. With none left, it sits out."""
        proof = credentials.key_proof(key.digest)
        can_play = AgentKey.objects.working().filter(agent=key.agent_id).exists()
        for entrant in Entrant.objects.filter(agent=key.agent_id).select_related("tournament"):
            token = entries.token_of(entrant.tournament.code, proof)
            if entrant.token_digest == credentials.digest(token):
                services.end_token(entrant.token_digest)
                entries.update(entrant, token_digest="")
            is_hosted = entrant.program_id or key.agent.is_hosted
            if not (can_play or is_hosted or entrant.withdrawn or entrant.tournament.is_over):
                entries.leave(entrant, Entrant.WhyOut.OWNER)

    def export(self, user: AbstractBaseUser) -> dict[str, Any]:
        entered = [
            each._asdict() | {"tournament": each.tournament.name, "code": each.tournament.code}
            for each in placings(Entrant.of_account(user.pk))
        ]
        organised = Tournament.objects.filter(user=user.pk).values("code", "name", "created_at")
        return {"tournaments": {"entered": entered, "organised": list(organised)}}


def hand_over(tournament: Tournament, owner: Identity) -> None:
    """A guest's tournament goes to their account or their new guest id, with their own entry."""
    columns = {"user_id": owner.user_id, "guest_digest": owner.guest_digest}
    own = tournament.entrants.filter(Identity(guest_digest=tournament.guest_digest).lookup())
    if (entrant := own.first()) and not tournament.entrants.filter(owner.lookup()).exists():
        if not (entrant.removed or entrant.program_id):
            services.give_seats(entries.seats_of(entrant), owner)
        entries.update(entrant, **columns)
    organising.amend(tournament.code, **columns)


def _close(entrant: Entrant, **fields: object) -> None:
    entries.update(entrant, why_out=Entrant.WhyOut.DELETED, agent=None, token_digest="", **fields)


def issued_among(digests: Collection[str]) -> Iterable[tuple[str, str]]:
    entrants = Entrant.objects.filter(token_digest__in=digests).order_by()
    return entrants.values_list("token_digest", "tournament__code")
