"""Asking a strategy for a card, wherever it plays.

To raise, or to name a card that is not held, is a fault. Where the author is watching, the first
fault stops the run. Where nobody is, as online or in a league, it costs that move a random card.
"""

import json
import reprlib
import traceback
from collections.abc import Callable
from numbers import Real

from matches.game.state import State

IS_KIT = True
"""Marks a module whose frames are left out of an author's traceback."""


class StrategyFailed(Exception):
    """A strategy raised or played an illegal card. The message ends with the state it was given."""


class Fault(Exception):
    """Its message follows the strategy's name: "raised KeyError: 3"."""

    @property
    def frames(self) -> str:
        return authors_frames(self.__cause__) if self.__cause__ else ""

    def report(self, name: str, state: State) -> str:
        """`state` must not be the copy that the strategy had, which it may have changed."""
        return f"In round {state['round']}, {name} {self}\n{self.frames}{state_note(state)}"


def ask_for_card(choose: Callable[[State], object], state: State) -> int:
    assert state["you"] is not None
    hand = state["you"]["hand"].copy()
    answer = _call(choose, state)
    if (card := as_card(answer)) is not None and card in hand:
        return card
    hint = " Return one number, such as 7." if card is None else ""
    hint = " Is a return statement missing?" if answer is None else hint
    raise Fault(f"played {reprlib.repr(answer)}, but its hand is {hand}.{hint}")


def tell_result(on_finish: Callable[[State], object], state: State) -> None:
    _call(on_finish, state, " in on_finish")


def _call(function: Callable[[State], object], state: State, where: str = "") -> object:
    try:
        return function(state)
    except (Exception, SystemExit) as error:
        raise Fault(f"raised {describe_error(error)}{where}") from error


def as_card(answer: object) -> int | None:
    """Read an answer as the API would: 7, 7.0 and "7" are seven, but True and 7.5 are no card."""
    if type(answer) is int:
        return answer
    if getattr(answer, "shape", None) == () and hasattr(answer, "item"):
        answer = answer.item()  # an array or a tensor of no dimensions
    if isinstance(answer, bool) or not isinstance(answer, Real | str):
        return None
    try:
        number = float(answer)
    except (ValueError, OverflowError):
        return None
    return int(number) if number.is_integer() else None


def describe_error(error: BaseException) -> str:
    """An exception's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def authors_frames(error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    theirs = ((frame, line) for frame, line in frames if "IS_KIT" not in frame.f_globals)
    return "".join(traceback.StackSummary.extract(theirs).format())


def state_note(state: State) -> str:
    return f"The state it was given:\n{json.dumps(state, ensure_ascii=False)}"
