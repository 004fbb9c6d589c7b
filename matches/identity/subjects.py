"""Somebody whom a page shows, and who can therefore be removed, blocked or reported."""

from dataclasses import dataclass
from typing import Any, Self

from matches.identity.players import Identity
from matches.models import Agent, Match, Program, Seat


@dataclass(frozen=True)
class Subject:
    name: str
    identity: Identity
    """For an agent or a hosted bot, with its owner."""
    match: Match | None = None
    parent_url: str = ""
    note: str = ""
    """What the name is of, where a reader might wonder."""

    @classmethod
    def of_seat(cls, seat: Seat) -> Self:
        who = seat.identity
        if seat.program_id and not who.columns():
            who = Program.objects.only("user", "guest_digest").get(pk=seat.program_id).identity
        return cls(seat.name, with_owner(who), seat.match, seat.match.parent_url)

    @property
    def is_known(self) -> bool:
        """They would be known at another table, as an unregistered program would not."""
        return bool(self.identity.user_id or self.identity.guest_digest)

    def is_one_of(self, reader: Identity) -> bool:
        """The reader, or an agent or a bot of theirs."""
        return reader.owns(self.identity)

    def columns(self) -> dict[str, Any]:
        """For an `AboutPlayer`."""
        who = self.identity
        if who.user_id:
            return {"name": self.name, "their_user_id": who.user_id}
        return {"name": self.name, "their_user_id": None, "their_guest_digest": who.guest_digest}


def with_owner(player: Identity) -> Identity:
    if not player.agent_id:
        return player
    owners = Agent.objects.filter(pk=player.agent_id).values_list("owner", flat=True)
    return Identity(owners.first(), player.agent_id)
