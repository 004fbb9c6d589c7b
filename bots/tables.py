"""Playing every match that one key or token sits in, through `POST /api/turns`."""

import copy
import logging
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bots.client import TOO_LATE, Client, tolerating
from bots.playing import Choose
from bots.shapes import Move, Turns
from bots.words import result_line
from matches.game.faults import (
    StrategyFailed,
    as_card,
    describe_error,
    describe_illegal_card,
    state_note,
    strategy_frames,
)
from matches.game.loading import on_finish_of
from matches.game.state import State

logger = logging.getLogger(__name__)

GONE = ("no_such_match", "bad_token")
"""The match was deleted, or the seat taken away. The next call tells of a revoked key."""


class Tables:
    """Each match has a copy of the bot to itself, so no globals ever see two interleaved."""

    def __init__(
        self, client: Client, bearer: str, load: Callable[[], Choose], copies: int
    ) -> None:
        self.client, self.bearer, self._load = client, bearer, load
        self._idle = [load() for _ in range(copies)]
        self._busy: dict[str, Choose] = {}
        self._moves: list[Move] = []
        self.playing: list[str] = []

    def call(self, wait: float, accept: int = 0, ladder: bool = False) -> Turns:
        """Send the bids in hand. It changes nothing here, so it may be interrupted."""
        return self.client.turns(self._moves, self.bearer, wait=wait, accept=accept, ladder=ladder)

    def take(self, answer: Turns) -> None:
        """Report the matches that have ended, and think of the next bids."""
        for refusal in answer["refused"]:
            error = refusal["error"]
            why = "It came too late." if error["code"] in TOO_LATE else error["message"]
            logger.warning("%s: a bid was refused. %s", refusal["code"], why)
        for code in [code for code in self.playing if code not in answer["playing"]]:
            self._finish(code)
        owing = [state["code"] for state in answer["turns"]]
        for code in answer["playing"]:
            if code not in self.playing and code not in owing:
                self._come_back(code)
        self.playing = answer["playing"]
        self._moves = [
            {"code": state["code"], "round": state["round"], "card": self._card(state)}
            for state in answer["turns"]
        ]

    def _card(self, state: State) -> int:
        assert state["you"] is not None
        code, hand = state["code"], state["you"]["hand"]
        with _reporting(state, "A random card is played."):
            if code not in self._busy:
                # The one that played last, so that a bot which learns keeps most of its memory.
                self._busy[code] = self._idle.pop() if self._idle else self._load()
            answer = self._busy[code](copy.deepcopy(state))
            if (card := as_card(answer)) is not None and card in hand:
                return card
            raise StrategyFailed(describe_illegal_card(answer, hand))
        return random.choice(hand)

    def _come_back(self, code: str) -> None:
        """After a restart, the clock may be playing this seat too quickly for a turn to be seen."""
        with tolerating(*GONE):
            if (seat := self.client.seat_at(code, self.bearer)).is_away:
                seat.come_back()

    def _finish(self, code: str) -> None:
        with tolerating(*GONE):
            seat = self.client.seat_at(code, self.bearer)
            on_finish = on_finish_of(self._busy.get(code))
            if on_finish and seat.state["status"] == "finished":
                with _reporting(seat.state, "That was in on_finish."):
                    on_finish(copy.deepcopy(seat.state))
            print(f"{result_line(seat.state)}. {seat.replay_url}", flush=True)
        self.playing.remove(code)
        if code in self._busy:
            self._idle.append(self._busy.pop(code))


@contextmanager
def _reporting(state: State, outcome: str) -> Iterator[None]:
    """A bot's fault is logged, and goes no further."""
    try:
        yield
    except (Exception, SystemExit) as error:
        what = error if isinstance(error, StrategyFailed) else f"raised {describe_error(error)}."
        logger.error(
            "%s: in round %d, the strategy %s %s\n%s%s",
            *(state["code"], state["round"], what, outcome),
            *(strategy_frames(error, outside=__file__), state_note(state)),
        )
