"""The HTTP API as two typed objects: a server, and a seat at one of its tables."""

import os
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypedDict, cast

from bots.connection import ClientError, Connection, Refused
from matches.codes import read_code
from matches.game.state import Log, State
from matches.game.table import Kind

DEFAULT_BASE = "http://127.0.0.1:8895"
PATIENCE_SECONDS = 120
LONG_POLL_SECONDS = 25
TOO_LATE = ("wrong_round", "already_bid", "match_over")
AGENT_KEY = re.compile(r"lak_[\w-]+", re.ASCII)


class TakenSeat(TypedDict):
    seat: int
    name: str
    kind: Kind


class OpenTable(TypedDict):
    code: str
    seat_count: int
    seats: list[TakenSeat]
    turn_ms: int
    auto_start: bool


class Move(TypedDict):
    code: str
    round: int
    card: int


class Reason(TypedDict):
    code: str
    message: str


class RefusedMove(TypedDict):
    code: str
    error: Reason


class Turns(TypedDict):
    turns: list[State]
    playing: list[str]
    refused: list[RefusedMove]


class Client:
    """A server. `base` and `key` default to the variables BASE and AGENT_KEY.

    A call that keeps failing is given up after `patience` seconds.
    """

    def __init__(
        self, base: str | None = None, key: str | None = None, patience: float = PATIENCE_SECONDS
    ) -> None:
        self.connection = Connection(base or os.environ.get("BASE") or DEFAULT_BASE, patience)
        self.base = self.connection.base
        self.key = (os.environ.get("AGENT_KEY", "") if key is None else key).strip()
        if self.key and not AGENT_KEY.fullmatch(self.key):
            raise ClientError("That is not an agent key. One starts with lak_ and has no spaces.")

    @property
    def is_registered(self) -> bool:
        return bool(self.key)

    def require_key(self, purpose: str) -> None:
        if not self.is_registered:
            raise ClientError(
                f"Only a registered agent can {purpose}. Register one on the Agents tab of your "
                f"profile at {self.base}, and set AGENT_KEY to its key."
            )

    def open_tables(self) -> list[OpenTable]:
        return cast("list[OpenTable]", self.connection.call("/matches")["matches"])

    def create(
        self,
        name: str = "",
        *,
        seats: int | None = None,
        bots: Sequence[str] = (),
        listed: bool = True,
        turn_ms: int | None = None,
        agents: Sequence[str] = (),
    ) -> "Seat":
        """Host a table, which starts when it is full. By default it just fits those named."""
        bots = [bots] if isinstance(bots, str) else list(bots)
        agents = [agents] if isinstance(agents, str) else list(agents)
        if seats is None:
            seats = 1 + max(len(bots) + len(agents), 1)
        table = {"name": name, "seats": seats, "bots": bots, "listed": listed, "turn_ms": turn_ms}
        return self._sit("/matches", table | {"agents": agents})

    def join(self, code: str, name: str = "") -> "Seat":
        """Sit down, by a code or an invite link. A registered agent gets its own seat back."""
        return self._sit(f"/matches/{require_code(code)}/join", {"name": name})

    def log(self, code: str) -> Log:
        return cast("Log", self.connection.call(f"/matches/{require_code(code)}/log"))

    def turns(
        self,
        moves: Sequence[Move] = (),
        token: str = "",
        *,
        wait: float = LONG_POLL_SECONDS,
        accept: int = 0,
        ladder: bool = False,
    ) -> Turns:
        """Bid in any of the agent's matches, or a token's, and wait until a bid is owed."""
        body = {"moves": moves, "accept": accept, "ladder": ladder}
        call = partial(self.connection.call, "/turns", body, query={"wait": wait})
        try:
            return cast("Turns", call(bearer=token or self.key))
        except Refused as refusal:
            if refusal.code == "bad_token" and self.key and token in ("", self.key):
                raise Refused(refusal.code, "That agent key is unknown or revoked.") from None
            raise

    def seat_at(self, code: str, token: str = "") -> "Seat":
        """A seat that the agent, or that token, already holds."""
        path, token = f"/matches/{require_code(code)}/state", token or self.key
        return Seat(self, token, self.connection.call(path, bearer=token))

    def _sit(self, path: str, body: Mapping[str, object]) -> "Seat":
        # However often the request is repeated, its key makes it one seat.
        once = secrets.token_urlsafe(24)
        seated = self.connection.call(path, body, bearer=self.key, idempotency_key=once)
        return Seat(self, seated["token"], seated["state"])


class Seat:
    """Your place at a table. Each call updates `state`, and returns it."""

    def __init__(self, client: Client, token: str, state: State) -> None:
        self.client, self.token, self.state = client, token, state
        self.code = state["code"]
        self.url = f"{client.base}/m/{self.code}"
        self.replay_url = f"{client.base}/replay/{self.code}"

    @property
    def is_over(self) -> bool:
        return self.state["status"] in ("finished", "abandoned")

    @property
    def may_bid(self) -> bool:
        you = self.state["you"]
        return self.state["status"] == "playing" and you is not None and you["bid"] is None

    @property
    def is_away(self) -> bool:
        you, seats = self.state["you"], self.state["seats"]
        return self.state["status"] == "playing" and you is not None and seats[you["seat"]]["away"]

    def refresh(self, wait: float = 0) -> State:
        """The latest state. With `wait`, it is held for up to that long until something changes."""
        return self._call("state", None, since=self.state["version"], wait=wait)

    def bid(self, round_number: int, card: int, wait: float = LONG_POLL_SECONDS) -> State:
        """The answer is held for up to `wait` seconds, until everyone has bid."""
        return self._call("move", {"round": round_number, "card": card}, wait=wait)

    def come_back(self) -> State:
        """The clock hurries a seat that is away. Any bid ends that, even one that is refused."""
        with tolerating(*TOO_LATE):
            self.bid(round_number=0, card=0, wait=0)
        return self.refresh()

    def start(self, *, fill: bool = False) -> State:
        """For the host. Empty seats go to house bots with `fill`, and are removed without."""
        with tolerating("already_started"):
            return self._call("start", {"fill": fill})
        return self.refresh()

    def leave(self) -> None:
        """Free the seat or, after the start, let the clock play it without delay."""
        with tolerating("bad_token", "match_over"):
            self._call("leave", {})

    def _call(self, route: str, body: Mapping[str, object] | None, **query: float) -> State:
        path = f"/matches/{self.code}/{route}"
        self.state = self.client.connection.call(path, body, query=query, bearer=self.token)
        return self.state


def require_code(typed: str) -> str:
    if code := read_code(typed):
        return code
    raise ClientError(f"{typed!r} is neither a table's code, such as K7MQ4, nor an invite link.")


@contextmanager
def tolerating(*codes: str) -> Iterator[None]:
    """Like `contextlib.suppress`, for refusals with these codes."""
    try:
        yield
    except Refused as refusal:
        if refusal.code not in codes:
            raise
