"""Who is asking: a guest, an account, a registered agent, or the bearer of a seat's token."""

from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest

from matches import credentials
from matches.models import Seat

GUEST_COOKIE = "guest"


@dataclass(frozen=True)
class Caller:
    user_id: int | None = None
    agent_id: int | None = None
    guest_digest: str | None = None
    token_digest: str | None = None

    @classmethod
    def of_browser(cls, cookies: dict[str, str], user_id: int | None) -> Self:
        guest = cookies.get(GUEST_COOKIE)
        return cls(user_id=user_id, guest_digest=credentials.digest(guest) if guest else None)

    @classmethod
    def of_request(cls, request: HttpRequest) -> Self:
        return cls.of_browser(request.COOKIES, request.user.pk)

    def holds(self, seat: Seat) -> bool:
        proofs = (
            (self.user_id, seat.user_id),
            (self.agent_id, seat.agent_id),
            (self.guest_digest, seat.guest_digest),
            (self.token_digest, seat.token_digest),
        )
        return not seat.is_bot and any(shown and shown == held for shown, held in proofs)


@dataclass(frozen=True)
class Entrant:
    """A caller who asks for a seat."""

    caller: Caller
    kind: Seat.Kind
    name: str
    request_key: str = ""
    """Makes the request safe to repeat: the same key gets the same seat."""
    token_proof: str = ""
    """What the seat's token is derived from. Browsers need no token."""

    def token(self, code: str) -> str:
        return credentials.seat_token(code, self.token_proof)

    def request_digest(self, scope: str) -> str | None:
        if not self.request_key:
            return None
        who = (self.caller.user_id, self.caller.agent_id, self.caller.guest_digest)
        return credentials.digest(f"{scope} {who} {self.request_key}")
