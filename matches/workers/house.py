"""The seats that the server plays. Each thinks outside any transaction, from its own view."""

import logging
import os
import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from datetime import datetime
from functools import partial
from random import Random
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from matches import services
from matches.game.state import State
from matches.game.strategies import DEFAULT_STRATEGY, STRATEGIES
from matches.game.strategies.fixed import random_card
from matches.models import Seat
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.runtime import database
from matches.runtime.processes import ProcessPool

logger = logging.getLogger(__name__)


class Turn(NamedTuple):
    code: str
    seat: int
    round: int


_quick_thinker = ThreadPoolExecutor(1, thread_name_prefix="house")
_slow_thinkers = ProcessPool(min(4, max(1, (os.cpu_count() or 1) - 1)), niceness=5)
_long_thinkers = ProcessPool(min(4, os.cpu_count() or 1), niceness=10)
_turns_in_hand: dict[Turn, list[datetime]] = {}
"""With the deadlines of the people who have yet to bid in that round."""
_turns_changed = threading.Condition()


def take_turns(snapshot: Snapshot, **_: Any) -> None:
    """Set each bot that has yet to bid thinking, and return at once."""
    waiting = snapshot.yet_to_bid()
    for seat in waiting:
        turn = Turn(snapshot.match.code, seat.number, snapshot.match.round)
        people = (clock.deadline(snapshot.match, each) for each in waiting if each.is_on_the_clock)
        if not seat.is_on_the_clock and _claim(turn, list(people)):
            try:
                (_think if seat.is_bot else _run_program)(turn, seat, snapshot.state(seat))
            except (OSError, RuntimeError):
                _release(turn)
                raise


def _think(turn: Turn, seat: Seat, state: State) -> None:
    strategy = STRATEGIES.get(seat.strategy, STRATEGIES[DEFAULT_STRATEGY])
    slow_thinkers = _long_thinkers if strategy.thinks_long(state) else _slow_thinkers
    thinker = slow_thinkers if strategy.slow else _quick_thinker
    thinker.submit(strategy.choose, state, Random()).add_done_callback(partial(_bid, turn, state))


def _run_program(turn: Turn, seat: Seat, state: State) -> None:
    played: Future[object] = import_string(settings.PROGRAM_PLAYER)(seat, state)
    played.add_done_callback(partial(_after_bid, turn))


def only_bots_due(moment: datetime) -> set[str]:
    """The codes of the matches where a bot thinks here, and no person was out of time by then."""
    with _turns_changed:
        in_hand = _turns_in_hand.items()
        return {turn.code for turn, people in in_hand if all(due > moment for due in people)}


def wait_until_idle(timeout: float = 30) -> None:
    with _turns_changed:
        _turns_changed.wait_for(lambda: not _turns_in_hand, timeout)


def _bid(turn: Turn, state: State, thought: Future[int]) -> None:
    try:
        card = thought.result()
        if card not in state["seats"][turn.seat]["hand"]:
            raise ValueError(f"The strategy chose {card!r}, which it does not hold.")
    except BrokenExecutor:
        logger.warning("A house bot's process died, and the sweeper will ask again: %s", turn)
        _release(turn)
        return
    except Exception:
        logger.exception("A house bot failed to think, and plays at random: %s", turn)
        card = random_card(state, Random())
    placed = database.submit_write(services.place_bot_bid, *turn, card)
    placed.add_done_callback(partial(_after_bid, turn))


def _after_bid(turn: Turn, placed: Future[Any]) -> None:
    if error := placed.exception():
        logger.warning("A bot's bid failed, and is left to the sweeper: %s: %r", turn, error)
    _release(turn)


def _claim(turn: Turn, deadlines: list[datetime]) -> bool:
    with _turns_changed:
        is_new = turn not in _turns_in_hand
        _turns_in_hand[turn] = deadlines
        return is_new


def _release(turn: Turn) -> None:
    with _turns_changed:
        _turns_in_hand.pop(turn, None)
        _turns_changed.notify_all()
