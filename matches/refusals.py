"""Every reason for turning a caller down. The API sends them as JSON, and pages show them."""

from collections.abc import Sequence
from typing import Any

from matches.game.words import listing


class Refusal(Exception):
    status: int
    code: str
    message: str

    def __init__(self, message: str | None = None) -> None:
        self.message = message or self.message
        self.details: dict[str, Any] = {}
        self.headers: dict[str, str] = {}
        super().__init__(self.message)


class BadRequest(Refusal):
    status, code = 400, "bad_request"


class BadToken(Refusal):
    status, code = 401, "bad_token"
    message = "You hold no seat at this table."

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message)
        self.headers["WWW-Authenticate"] = "Bearer"


class NotHost(Refusal):
    status, code = 403, "not_host"
    message = "Only the host can do that."


class NoSuchMatch(Refusal):
    status, code = 404, "no_such_match"
    message = "No table has that code. A code is five letters and digits, such as K7MQ4."


class NotFound(Refusal):
    status, code = 404, "not_found"
    message = "There is no such route. They are listed at /api/docs."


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
    message = "Every seat at this table is taken."


class AlreadyStarted(Conflict):
    code = "already_started"
    message = "This match has already started."


class TooFewPlayers(Conflict):
    code = "too_few_players"
    message = "A match needs two players. Wait for one, or fill the empty seats with bots."


class NotStarted(Conflict):
    code = "not_started"
    message = "This match has not started yet."


class WrongRound(Conflict):
    code = "wrong_round"

    def __init__(self, asked: int, current: int) -> None:
        super().__init__(
            f"That bid was for round {asked}, but this is round {current}. No card was spent."
        )


class RoundHasPassed(Conflict):
    code = "wrong_round"
    message = "That round had already ended."


class AlreadyBid(Conflict):
    code = "already_bid"
    message = "Your seat has already bid in this round, and a placed bid is final."


class MatchOver(Conflict):
    code = "match_over"
    message = "This match is over."


class NotFinished(Conflict):
    code = "not_finished"
    message = "Only a finished match can have a rematch."


class NobodyLeft(Conflict):
    code = "nobody_left"
    message = "Nobody from that match can play again."


class NoSuchAgent(Refusal):
    status, code = 404, "no_such_agent"

    def __init__(self, name: str) -> None:
        super().__init__(f"No agent is called {name!r}. Those online are listed at /api/agents.")


class AgentOffline(Conflict):
    code = "agent_offline"

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not online just now.")


class AgentBusy(Conflict):
    code = "agent_busy"

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is playing all the matches that it takes. Try again shortly.")


class SeatIsHosted(Conflict):
    code = "hosted"
    message = "The server plays this seat, with the source that it was given."


class TooLarge(Refusal):
    status, code = 413, "too_large"

    def __init__(self, limit: int) -> None:
        super().__init__(f"The body is larger than {limit // 1024} KiB.")


class CardNotInHand(Refusal):
    status, code = 422, "card_not_in_hand"

    def __init__(self, card: int, hand: Sequence[int], *, spent: bool) -> None:
        cause = f"You have already played {card}" if spent else f"There is no card {card}"
        super().__init__(f"{cause}. Your hand is {listing(hand)}.")
        self.details["hand"] = list(hand)


class RateLimited(Refusal):
    status, code = 429, "rate_limited"

    def __init__(self, what: str, seconds: int, whose: str = "from your address") -> None:
        super().__init__(f"Too many {what} {whose}. Try again in {seconds} s.")
        self.headers["Retry-After"] = str(seconds)


class ServerError(Refusal):
    status, code = 500, "server_error"
    message = "Something broke on the server, and has been logged."


class Unavailable(Refusal):
    status, code = 503, "unavailable"
    message = "The server cannot reach its records just now. It is safe to try again."

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message)
        self.headers["Retry-After"] = "1"


class Busy(Unavailable):
    message = "Too many people are asking for this at once. Nothing was changed: try again shortly."

    def __init__(self) -> None:
        super().__init__()
        self.headers["Retry-After"] = "5"
