"""Who a player is. Requests, seats and ratings are all matched by this one value."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from django.db.models import Q
from django.http import HttpRequest

from matches.identity import credentials
from matches.identity.cookies import recall

if TYPE_CHECKING:
    from matches.models import Seat

GUEST_COOKIE = "guest"


@dataclass(frozen=True)
class Identity:
    """An account, a registered agent, a guest, the bearer of a token, or a house strategy.

    A browser can be a guest and an account at once. The fields are named as the columns are.
    """

    user_id: int | None = None
    agent_id: int | None = None
    guest_digest: str | None = None
    token_digest: str | None = None
    strategy: str | None = None

    @classmethod
    def of_browser(cls, cookies: dict[str, str], user_id: int | None) -> Self:
        guest = recall(cookies, GUEST_COOKIE)
        # Release 1.1.0 copied other sites' cookies, and many browsers may hold the same one.
        digest = credentials.digest(guest) if credentials.could_be_ours(guest) else None
        return cls(user_id=user_id, guest_digest=digest)

    @classmethod
    def of_request(cls, request: HttpRequest) -> Self:
        return cls.of_browser(request.COOKIES, request.user.pk)

    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}

    def lookup(self) -> Q:
        """Finds the rows that are this player's."""
        return Q(**self.columns(), _connector=Q.OR) or Q(pk__in=[])

    def as_owner(self) -> "Identity":
        """What to store. An account's seat is not the browser's too, or it would outlast signing
        out."""
        return Identity(user_id=self.user_id) if self.user_id else self

    def owns(self, row: object) -> bool:
        """As `lookup`, for a row in hand."""
        return any(getattr(row, name, None) == value for name, value in self.columns().items())

    def holds(self, seat: "Seat") -> bool:
        return not seat.is_bot and self.owns(seat)
