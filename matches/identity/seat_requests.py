from dataclasses import dataclass
from typing import Self

from matches.game.strategies import STRATEGIES
from matches.identity import credentials
from matches.identity.names import made_up_name
from matches.identity.players import Identity
from matches.models import Agent, Seat
from matches.records.snapshot import Snapshot


@dataclass(frozen=True)
class SeatRequest:
    """A player who is to be seated."""

    identity: Identity
    kind: Seat.Kind
    name: str
    request_key: str = ""
    """Makes the request safe to repeat: the same key gets the same seat."""
    token_proof: str = ""
    """What the seat's token is derived from. Browsers need no token."""
    number_before: int | None = None
    """In a rematch: the player's seat in the match before."""
    program_id: int | None = None
    """If the server is to play it with an author's source."""

    @classmethod
    def for_bot(cls, strategy: str, request_key: str = "") -> Self:
        name = STRATEGIES[strategy].bot_name
        return cls(Identity(strategy=strategy), Seat.Kind.BOT, name, request_key)

    @classmethod
    def for_agent(cls, agent: Agent) -> Self:
        who = Identity(agent_id=agent.pk)
        return cls(who, Seat.Kind.AGENT, agent.name, program_id=agent.hosted_program_id)

    @classmethod
    def for_program(cls, program_id: int | None, name: str) -> Self:
        return cls(Identity(), Seat.Kind.AGENT, name, program_id=program_id)

    def token(self, code: str) -> str:
        return credentials.seat_token(code, self.token_proof)

    def request_digest(self, scope: str) -> str | None:
        if not self.request_key:
            return None
        who = (self.identity.user_id, self.identity.agent_id, self.identity.guest_digest)
        return credentials.digest(f"{scope} {who} {self.request_key}")

    def seat_in(self, snapshot: Snapshot) -> Seat | None:
        """The seat that this player holds already, or that a twin of this request took."""
        digest = self.request_digest(snapshot.match.code)
        repeats = (seat for seat in snapshot.seats if digest and seat.request_digest == digest)
        return snapshot.seat_of(self.identity) or next(repeats, None)

    def seat_at(self, table: Snapshot) -> Seat:
        """An unsaved seat for a player who joins. At a rematch it is the one kept for them."""
        seat = self.new_seat(table.match.code, table.match.code)
        own = self.seats_before(table)
        seat.number_before = own[0].number if len(own) == 1 else None
        return seat

    def seats_before(self, table: Snapshot) -> list[Seat]:
        """Those that a rematch awaits, and that may be this player's."""
        awaited = table.yet_to_accept()
        own = [old for old in awaited if self.identity.holds(old)]
        if own or self.kind != Seat.Kind.AGENT or self.identity.agent_id:
            return own[:1]
        # An unregistered agent need not send its old token.
        return [old for old in awaited if old.kind == self.kind and not old.agent_id]

    def new_seat(self, code: str, scope: str) -> Seat:
        """An unsaved seat at that table. `scope` is what a repeat of the request is known by."""
        seat = Seat(
            kind=self.kind,
            name=self.name or made_up_name(self.identity.guest_digest),
            request_digest=self.request_digest(scope),
            number_before=self.number_before,
            program_id=self.program_id,
            **self.identity.as_owner().columns(),
        )
        if self.token_proof:
            seat.token_digest = credentials.digest(self.token(code))
        return seat
