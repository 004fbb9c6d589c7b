"""What becomes of entries when something happens to their account, agent or key."""

from collections.abc import Collection, Iterable
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import translation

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
        for entrant in Entrant.objects.filter(identity.lookup(), own_name=old):
            entries.update(entrant, own_name=new)
        for tournament in Tournament.objects.filter(name=old):
            if tournament.is_run_by(identity):
                organising.amend(tournament.code, name=new)

    def send_away(self, player: Identity) -> None:
        """A bot that they handed in needs nobody, and plays on."""
        present = Entrant.objects.filter(player.lookup(), program=None, tournament__settled_at=None)
        for entrant in present:
            entries.update(entrant, why_out=Entrant.WhyOut.ABSENT, token_digest="")

    def suspend(self, user_id: int) -> None:
        for entrant in Entrant.of_account(user_id).filter(former_owner=None):
            entries.update(entrant, why_out=Entrant.WhyOut.ABSENT, token_digest="")

    def keep_out(self, leaving: Identity, next_guest: Identity) -> bool:
        """Never an account's entry, which an undone removal would hand to a stranger."""
        own = Entrant.objects.filter(Identity(guest_digest=leaving.guest_digest).lookup())
        removed = list(own.filter(removed=True, tournament__settled_at=None))
        for entrant in removed:
            entries.update(entrant, guest_digest=next_guest.guest_digest)
        return bool(removed)

    def delete(self, user_id: int) -> bool:
        for entrant in Entrant.of_account(user_id) | Entrant.objects.filter(program__user=user_id):
            writes(forget_in_history)(Entrant.objects.filter(pk=entrant.pk))
            if entrant.program_id:
                # A bot's seats are not the account's own, so nothing else finds them.
                services.take_away_seats(entries.seats_of(entrant))
                entries.rename(entrant, FORGOTTEN_NAME)
            nameless = {"name": FORGOTTEN_NAME, "own_name": ""}
            _close(entrant, **nameless, user=None, former_owner=None, program=None)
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

    @translation.override(settings.LANGUAGE_CODE)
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
