"""Playing a whole match with one function, `choose(state) -> card`."""

import copy
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from bots.client import LONG_POLL_SECONDS, TOO_LATE, Client, Seat
from bots.connection import ClientError, Refused
from bots.loading import on_finish_of
from matches.game.faults import Fault, StrategyFailed, ask_for_card, state_note, tell_result
from matches.game.simulation import OnFinish
from matches.game.state import State

logger = logging.getLogger(__name__)

R = TypeVar("R")
Choose = Callable[[State], int]

FAREWELL_SECONDS = 1


def play(
    choose: Choose,
    *,
    base: str | None = None,
    key: str | None = None,
    join: str | None = None,
    name: str = "",
    bots: Sequence[str] | None = None,
    seats: int | None = None,
    listed: bool = True,
    turn_ms: int | None = None,
    agents: Sequence[str] = (),
    on_finish: OnFinish | None = None,
) -> State:
    """Play one match, and return its last state.

    It joins the table `join`, or else hosts one with `bots` and online `agents`, and waits for any
    other `seats` to fill. With none of those, it plays one house bot. `on_finish` sees the result.
    """
    client = Client(base, key)
    if join is not None:
        return play_out(client.join(join, name), choose, on_finish)
    if bots is None:
        bots = () if seats or agents else ("house",)
    seat = client.create(
        name, seats=seats, bots=bots, listed=listed, turn_ms=turn_ms, agents=agents
    )
    return play_out(seat, choose, on_finish)


def play_out(seat: Seat, choose: Choose, on_finish: OnFinish | None = None) -> State:
    """Bid from a seat until its match is over, and return the last state."""
    logger.info("Seated at %s", seat.url)
    try:
        while not seat.is_over:
            if seat.may_bid:
                _take_turn(seat, choose)
            elif seat.is_away:
                seat.come_back()
            else:
                seat.refresh(wait=LONG_POLL_SECONDS)
    except ClientError:
        raise
    except BaseException:
        _withdraw(seat)
        raise
    on_finish = on_finish or on_finish_of(choose)
    if on_finish and seat.state["status"] == "finished":
        _stop_at_a_fault(tell_result, on_finish, seat.state)
    return seat.state


def _stop_at_a_fault(ask: Callable[[Any, State], R], function: object, state: State) -> R:
    """The author's own exception comes out as it is."""
    try:
        return ask(function, copy.deepcopy(state))
    except Fault as fault:
        if not isinstance(error := fault.__cause__, Exception):
            raise StrategyFailed(fault.report("the strategy", state)) from error
    error.add_note(state_note(state))
    raise error


def _take_turn(seat: Seat, choose: Choose) -> None:
    card = _stop_at_a_fault(ask_for_card, choose, seat.state)
    number = seat.state["round"]
    try:
        seat.bid(number, card)
    except Refused as refusal:
        if refusal.code not in TOO_LATE:
            raise
        logger.warning("The bid for round %d came too late.", number)
        seat.refresh()


def _withdraw(seat: Seat) -> None:
    """Spare the others a whole clock every round. A registered agent can return, so it stays."""
    if seat.client.is_registered and seat.state["status"] == "playing":
        logger.warning("To carry on in this seat, join %s again.", seat.code)
        return
    hasty = Client(seat.client.base, key="", patience=FAREWELL_SECONDS)
    with suppress(ClientError):
        Seat(hasty, seat.token, seat.state).leave()
