"""Playing a whole match with one function, `choose(state) -> card`."""

import copy
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bots.client import LONG_POLL_SECONDS, TOO_LATE, Client, Seat
from bots.errors import ClientError, Refused
from matches.game.faults import (
    StrategyFailed,
    as_card,
    describe_error,
    hint_for,
    state_note,
    strategy_frames,
)
from matches.game.loading import OnFinish, on_finish_of
from matches.game.state import State

logger = logging.getLogger(__name__)

Choose = Callable[[State], int]

NOT_A_CARD = ("card_not_in_hand", "bad_request")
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
        _ask(on_finish, seat.state)
    return seat.state


def _ask(function: Callable[[State], object], state: State) -> object:
    try:
        return function(copy.deepcopy(state))
    except SystemExit as error:
        raised = f"In round {state['round']}, the strategy raised {describe_error(error)}"
        frames = strategy_frames(error, outside=__file__)
        raise StrategyFailed(f"{raised}\n{frames}{state_note(state)}") from error
    except Exception as error:
        error.add_note(state_note(state))
        raise


def _take_turn(seat: Seat, choose: Choose) -> None:
    state = seat.state
    answer, given = _ask(choose, state), state_note(state)
    played = f"In round {state['round']}, the strategy played {answer!r}."
    card = as_card(answer)
    if card is None:
        raise StrategyFailed(f"{played}{hint_for(answer)}\n{given}")
    try:
        seat.bid(state["round"], card)
    except Refused as refusal:
        if refusal.code in NOT_A_CARD:
            raise StrategyFailed(f"{played} {refusal}\n{given}") from None
        if refusal.code not in TOO_LATE:
            raise
        logger.warning("The bid for round %d came too late.", state["round"])
        seat.refresh()


def _withdraw(seat: Seat) -> None:
    """Spare the others a whole clock every round. A registered agent can return, so it stays."""
    if seat.client.is_registered and seat.state["status"] == "playing":
        logger.warning("To carry on in this seat, join %s again.", seat.code)
        return
    hasty = Client(seat.client.base, key="", patience=FAREWELL_SECONDS)
    with suppress(ClientError):
        Seat(hasty, seat.token, seat.state).leave()
