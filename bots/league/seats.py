"""An entrant at the table for one leg, and how much failing is put up with."""

import shutil
from collections import Counter
from pathlib import Path
from random import Random

from bots.league.entrants import Entrant, Terms
from bots.league.processes import BotProcess
from bots.league.records import Fault, Record
from bots.league.worker import Reply
from matches.game.state import State
from matches.game.strategies import STRATEGIES

# A bot is not asked again in a leg after this many setbacks, since each is waited for.
IN_A_ROW = 3
IN_100_GAMES = {"timeout": 5, "crash": 20}


class Seat:
    """Nobody is asked here, so every move is left to the clock."""

    def __init__(self) -> None:
        self.record = Record()

    def bid(self, state: State) -> int | None:
        return None

    def finish(self, state: State) -> None:
        pass

    def leave(self) -> None:
        pass


class HouseSeat(Seat):
    def __init__(self, strategy: str, seed: str) -> None:
        super().__init__()
        self._choose, self._rng = STRATEGIES[strategy].choose, Random(seed)

    def bid(self, state: State) -> int:
        return self._choose(state, self._rng)


class BotSeat(Seat):
    """The bot runs in a new copy of its files, so what it saves reaches no other leg."""

    def __init__(self, entrant: Entrant, seed: str, terms: Terms, folder: Path) -> None:
        super().__init__()
        assert entrant.bot is not None
        for file in entrant.files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(entrant.root / file, folder / file)
        self._bot, self._seed, self._terms = folder / entrant.bot, seed, terms
        self._process: BotProcess | None = None
        self._in_a_row, self._overtime_ms = 0, terms.overtime_ms
        self._setbacks: Counter[str] = Counter()
        self._wants_results = True

    def bid(self, state: State) -> int | None:
        reply = self._ask(state)
        self.record.slowest_ms = max(self.record.slowest_ms, reply.get("ms", 0))
        if "fault" in reply:
            self.record.note(Fault(reply["fault"], reply.get("traceback", ""), state))
        self._in_a_row = self._in_a_row + 1 if "setback" in reply else 0
        if kind := reply.get("setback"):
            self._setbacks[kind] += 1
            allowed = IN_100_GAMES[kind] * max(1, self._terms.decks / 100)
            self.record.given_up = int(
                self._in_a_row >= IN_A_ROW or self._setbacks[kind] >= allowed
            )
        return None if "fault" in reply else reply.get("card")

    def finish(self, state: State) -> None:
        if self._wants_results and self._process and "fault" in (reply := self._ask(state)):
            what = f"{reply['fault'].removesuffix('.')} in on_finish, which costs no move."
            self.record.note(Fault(what, reply.get("traceback", ""), state))
            self._wants_results = "setback" not in reply

    def leave(self) -> None:
        if self._process:
            self._process.end()
            self._process = None

    def _ask(self, state: State) -> Reply:
        process = None if self.record.given_up else self._process or self._start(state)
        reply = process.ask(state, self._overtime_ms) if process else {}
        if is_late := reply.get("setback") == "timeout":
            self._overtime_ms = 0
        if "setback" in reply and not reply.get("ran_to_its_end"):
            self.record.has_hung |= is_late
            self.leave()  # it may still be running, or was stopped half way through something
        return reply

    def _start(self, state: State) -> BotProcess | None:
        self._process = BotProcess(self._bot, f"{self._seed} {self._setbacks.total()}", self._terms)
        reply = self._process.load()
        if "fault" in reply:
            self.record.load_error, self.record.given_up = reply["fault"], 1
            self.record.note(Fault(f"could not be loaded again. {reply['fault']}", "", state))
            self.leave()
        self._wants_results &= reply.get("has_on_finish", False)
        return self._process
