"""Every reason for turning a caller down. The API sends them as JSON, and pages show them."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext, gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from matches.display.words import isolated, listing, sentences


class Refusal(Exception):
    status: int
    code: str
    reason: StrOrPromise
    """What it says, unless it is given other words."""

    def __init__(self, message: StrOrPromise | None = None) -> None:
        self.message = str(message or self.reason)
        self.details: dict[str, Any] = {}
        self.headers: dict[str, str] = {}
        super().__init__(self.message)


class BadRequest(Refusal):
    status, code = 400, "bad_request"


class BadToken(Refusal):
    status, code = 401, "bad_token"
    reason = gettext_lazy("You hold no seat at this table.")

    def __init__(self, message: StrOrPromise | None = None) -> None:
        super().__init__(message)
        self.headers["WWW-Authenticate"] = "Bearer"


class NotHost(Refusal):
    status, code = 403, "not_host"
    reason = gettext_lazy("Only the host can do that.")


class DoorClosed(Refusal):
    status, code = 403, "door_closed"
    reason = gettext_lazy("This table is not taking new players.")


class Suspended(Refusal):
    status, code = 403, "suspended"
    reason = gettext_lazy(
        "An admin has suspended guest play on this device. Ask whoever runs this site."
    )


class NoSuchMatch(Refusal):
    status, code = 404, "no_such_match"
    reason = gettext_lazy(
        "No table has that code. A code is five letters and digits, such as K7MQ4."
    )


class NotFound(Refusal):
    status, code = 404, "not_found"
    reason = "There is no such route. They are listed at /api/docs."


class MethodNotAllowed(Refusal):
    status, code = 405, "method_not_allowed"

    def __init__(self, allowed: str) -> None:
        super().__init__(f"This route takes {allowed}.")
        self.headers["Allow"] = allowed


class Conflict(Refusal):
    """The call is sound, but does not fit the moment that the match has reached."""

    status = 409


class TableFull(Conflict):
    code = "table_full"
    reason = gettext_lazy("Every seat at this table is taken.")


class AlreadyStarted(Conflict):
    code = "already_started"
    reason = gettext_lazy("This match has already started.")


class TooFewPlayers(Conflict):
    code = "too_few_players"
    reason = gettext_lazy(
        "A match needs two players. Wait for one, or fill the empty seats with bots."
    )


class NotStarted(Conflict):
    code = "not_started"
    reason = gettext_lazy("This match has not started yet.")


class WrongRound(Conflict):
    code = "wrong_round"

    def __init__(self, asked: int, current: int) -> None:
        super().__init__(
            gettext(
                "That bid was for round %(asked)s, but this is round %(now)s. No card was spent."
            )
            % {"asked": asked, "now": current}
        )


class RoundHasPassed(Conflict):
    code = "wrong_round"
    reason = gettext_lazy("That round had already ended.")


class AlreadyBid(Conflict):
    code = "already_bid"
    reason = gettext_lazy("Your seat has already bid in this round, and a placed bid is final.")


class MatchOver(Conflict):
    code = "match_over"
    reason = gettext_lazy("This match is over.")


class NotFinished(Conflict):
    code = "not_finished"
    reason = gettext_lazy("Only a finished match can have a rematch.")


class NobodyLeft(Conflict):
    code = "nobody_left"
    reason = gettext_lazy("Nobody from that match can play again.")


class NoSuchAgent(Refusal):
    status, code = 404, "no_such_agent"

    def __init__(self, name: str) -> None:
        reason = gettext("No agent is called %(name)s. Those online are listed at /api/agents.")
        super().__init__(reason % {"name": isolated(repr(name))})


class AgentOffline(Conflict):
    code = "agent_offline"

    def __init__(self, name: str) -> None:
        super().__init__(gettext("%(name)s is not online just now.") % {"name": isolated(name)})


class AgentBusy(Conflict):
    code = "agent_busy"

    def __init__(self, name: str) -> None:
        reason = gettext("%(name)s is playing all the matches that it takes. Try again shortly.")
        super().__init__(reason % {"name": isolated(name)})


class SeatIsHosted(Conflict):
    code = "hosted"
    reason = gettext_lazy("The server plays this seat, with the source that it was given.")


class TooLarge(Refusal):
    status, code = 413, "too_large"

    def __init__(self, limit: int) -> None:
        super().__init__(f"The body is larger than {limit // 1024} KiB.")


class CardNotInHand(Refusal):
    status, code = 422, "card_not_in_hand"

    def __init__(self, card: int, hand: Sequence[int], *, spent: bool) -> None:
        if spent:
            reason = gettext("You have already played %(card)s. Your hand is %(hand)s.")
        else:
            reason = gettext("There is no card %(card)s. Your hand is %(hand)s.")
        super().__init__(reason % {"card": card, "hand": listing(hand)})
        self.details["hand"] = list(hand)


class RateLimited(Refusal):
    status, code = 429, "rate_limited"

    def __init__(self, complaint: str, seconds: int) -> None:
        advice = gettext("Try again in %(seconds)s s.") % {"seconds": seconds}
        super().__init__(sentences([complaint, advice]))
        self.headers["Retry-After"] = str(seconds)


class TooManyReports(Refusal):
    status, code = 429, "rate_limited"

    def __init__(self, most: int) -> None:
        reason = ngettext(
            "You can make %(most)s report a day. Try again tomorrow.",
            "You can make %(most)s reports a day. Try again tomorrow.",
            most,
        )
        super().__init__(reason % {"most": most})


class ServerError(Refusal):
    status, code = 500, "server_error"
    reason = "Something broke on the server, and has been logged."


class Unavailable(Refusal):
    status, code = 503, "unavailable"
    reason = gettext_lazy("The server cannot reach its records just now. It is safe to try again.")

    def __init__(self, message: StrOrPromise | None = None) -> None:
        super().__init__(message)
        self.headers["Retry-After"] = "1"


class Busy(Unavailable):
    reason = gettext_lazy(
        "Too many people are asking for this at once. Nothing was changed: try again shortly."
    )

    def __init__(self) -> None:
        super().__init__()
        self.headers["Retry-After"] = "5"
