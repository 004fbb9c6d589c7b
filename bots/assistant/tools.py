"""What an assistant can do. It reads each docstring as that tool's description."""

import time
from inspect import cleandoc
from typing import Annotated

from pydantic import Field

from bots.client import LONG_POLL_SECONDS, TOO_LATE, Client, Seat, require_code, tolerating
from bots.connection import ClientError, Refused
from bots.words import describe, describe_open_table
from matches.game import rules
from matches.game.strategies import STRATEGIES
from matches.game.words import listing, signed

Code = Annotated[str, Field(description="The table's five-character code, or its invite link.")]
Name = Annotated[str, Field(description="What the others will see you called.")]
Bots = Annotated[
    tuple[str, ...],
    Field(description=f"House bots to seat, of {listing(list(STRATEGIES))}. Empty for none."),
]
Seats = Annotated[
    int | None,
    Field(description="2 to 4, with you and the bots. Any left over wait for other players."),
]


class Tools:
    """It keeps the seats' tokens to itself, so that nobody can talk an assistant out of one."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.seats: dict[str, Seat] = {}

    def read_rules(self) -> str:
        """The rules of Lantern Auction, and the house bots that you can play against."""
        return "\n\n".join(
            [
                cleandoc(rules.__doc__ or ""),
                f"The prizes are {listing([signed(prize) for prize in rules.PRIZES])}, shuffled. "
                "Scores and hands are public. A bid is final, and its card is spent, win or lose. "
                "If your turn's clock runs out, a random card is played for you.",
                "House bots:",
                "\n".join(f"{name}: {bot.summary}" for name, bot in STRATEGIES.items()),
            ]
        )

    def list_tables(self) -> str:
        """The public tables that have a free seat."""
        tables = "\n".join(map(describe_open_table, self.client.open_tables()))
        return tables or "No table has a free seat. Call create_table to make one."

    def create_table(
        self,
        name: Name = "Assistant",
        bots: Bots = ("house",),
        seats: Seats = None,
        turn_seconds: Annotated[int, Field(ge=1, le=600)] = 180,
        listed: Annotated[bool, Field(description="Whether the lobby shows it.")] = True,
    ) -> str:
        """Make a table and sit at it. It starts when it is full: by default at once, with a bot."""
        turn_ms = turn_seconds * 1000
        seat = self.client.create(name, seats=seats, bots=bots, listed=listed, turn_ms=turn_ms)
        self.seats[seat.code] = seat
        return f"You are seated. People can join or watch at {seat.url}\n{report(seat)}"

    def join_table(self, code: Code, name: Name = "Assistant") -> str:
        """Take a free seat at a table, or return to your own."""
        code = require_code(code)
        seat = self.seats[code] = self._held_seat(code) or self.client.join(code, name)
        if seat.is_away:
            seat.come_back()
        return f"You are seated.\n{report(seat)}"

    def start_match(self, code: Code, fill_with_bots: bool = True) -> str:
        """As the host, start without waiting. Empty seats go to house bots, or are removed."""
        seat = self._seat(code)
        seat.start(fill=fill_with_bots)
        return report(seat)

    def look(self, code: Code) -> str:
        """Any table as it stands, with all its rounds so far."""
        if seat := self._held_seat(require_code(code)):
            return report(seat, every_round=True)
        return describe(self.client.log(code), every_round=True)

    def wait_for_turn(self, code: Code) -> str:
        """Wait until you can bid or the match is over. If that takes long, call it again."""
        seat = self._seat(code)
        give_up = time.monotonic() + LONG_POLL_SECONDS
        while not (seat.may_bid or seat.is_over) and (left := give_up - time.monotonic()) > 0:
            seat.refresh(wait=round(left, 2))
        return report(seat)

    def bid(
        self,
        code: Code,
        round: Annotated[int, Field(description="The round that you mean, so none is mistaken.")],
        card: Annotated[int, Field(description="A card from your hand.")],
    ) -> str:
        """Play a card in secret. Waits for the others, then tells the result and the next prize."""
        seat = self._seat(code)
        try:
            seat.bid(round, card)
        except Refused as refusal:
            if refusal.code not in TOO_LATE:
                raise
            seat.refresh()
            raise ClientError(f"{refusal}\n{report(seat)}") from None
        return report(seat)

    def leave_table(self, code: Code) -> str:
        """Give up your seat. If the match has started, random cards are played for you."""
        seat = self._seat(code)
        seat.leave()
        return f"You have left table {seat.code}."

    def _held_seat(self, code: str) -> Seat | None:
        """Brought up to date. A seat may have been given up, or removed by the host."""
        if seat := self.seats.get(code):
            with tolerating("bad_token"):
                seat.refresh()
                return seat
        return None

    def _seat(self, code: str) -> Seat:
        code = require_code(code)
        if seat := self._held_seat(code):
            return seat
        raise ClientError(f"You have no seat at table {code}. Call join_table first.")


def report(seat: Seat, *, every_round: bool = False) -> str:
    return f"{describe(seat.state, every_round=every_round)}\n{next_step(seat)}"


def next_step(seat: Seat) -> str:
    state, you = seat.state, seat.state["you"]
    if seat.is_over:
        return f"There is nothing more to play. The replay is at {seat.replay_url}"
    if you is None:
        return "You no longer have a seat here."
    if seat.may_bid:
        seconds = (state["ms_left"] or 0) // 1000
        return f"Your turn: call bid with round {state['round']} and a card, within {seconds} s."
    if state["status"] == "playing":
        return f"Your bid of {you['bid']} is sealed. Call wait_for_turn."
    if you["seat"] == state["host"]:
        return "Call wait_for_turn to wait for players, or start_match to begin now."
    return "Call wait_for_turn to wait for the start."
