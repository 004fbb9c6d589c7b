"""Playing every match that one key or token sits in, through `POST /api/turns`."""

import copy
import logging
from collections.abc import Callable
from random import Random

from bots.client import TOO_LATE, Client, Move, Turns, tolerating
from bots.loading import on_finish_of
from bots.playing import Choose
from bots.words import result_line
from matches.game.faults import Fault, ask_for_card, tell_result
from matches.game.state import State
from matches.game.strategies.fixed import random_card

logger = logging.getLogger(__name__)

IS_KIT = True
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
        try:
            return ask_for_card(self._choose, copy.deepcopy(state))
        except Fault as fault:
            _log_fault(fault, state, "A random card is played. ")
            return random_card(state, Random())

    def _choose(self, state: State) -> int:
        if (code := state["code"]) not in self._busy:
            # The one that played last, so that a bot which learns keeps most of its memory.
            self._busy[code] = self._idle.pop() if self._idle else self._load()
        return self._busy[code](state)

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
                try:
                    tell_result(on_finish, copy.deepcopy(seat.state))
                except Fault as fault:
                    _log_fault(fault, seat.state)
            print(f"{result_line(seat.state)}. {seat.replay_url}", flush=True)
        self.playing.remove(code)
        if code in self._busy:
            self._idle.append(self._busy.pop(code))


def _log_fault(fault: Fault, state: State, cost: str = "") -> None:
    logger.error("%s: %s%s", state["code"], cost, fault.report("the strategy", state))
