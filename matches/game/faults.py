"""Reading a strategy's answer, and telling its author what went wrong, wherever it plays."""

import json
import reprlib
import traceback
from collections.abc import Sequence
from numbers import Real
from pathlib import Path

from matches.game.state import State


class StrategyFailed(Exception):
    """A strategy raised or played an illegal card. The message ends with the state it was given."""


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


def hint_for(answer: object) -> str:
    """What to add to the report of an illegal card, for the two commonest slips."""
    if answer is None:
        return " Is a return statement missing?"
    return " Return one number, such as 7." if as_card(answer) is None else ""


def describe_illegal_card(answer: object, hand: Sequence[int]) -> str:
    return f"played {reprlib.repr(answer)}, but its hand is {list(hand)}.{hint_for(answer)}"


def describe_error(error: BaseException) -> str:
    """An exception's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def strategy_frames(error: BaseException, outside: str = "") -> str:
    """The traceback, without this package's part of it, nor that of the file `outside`."""
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != Path(__file__).parent and frame.filename != outside
    ]
    return "".join(traceback.format_list(theirs))


def state_note(state: State) -> str:
    return f"The state it was given:\n{json.dumps(state, ensure_ascii=False)}"
