"""An entrant at the table for one leg, and how much failing is put up with."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bots.confinement import Reach
from bots.league.entrants import Bot, Terms
from bots.league.meter import size_of
from bots.league.processes import BotProcess, Reply, pause_bots
from bots.league.records import Fault, Performance
from bots.league.worker import MOST_PRINTED, Job
from matches.game.state import State
from matches.game.strategies import STRATEGIES

# A bot is not asked again in a leg after this many setbacks, since each is waited for.
IN_A_ROW = 3
IN_100_GAMES = {"timeout": 5, "excess": 5, "crash": 20}


class Seat:
    """Nobody is asked here, so every move is left to the clock."""

    wants_results = False

    def __init__(self) -> None:
        self.record = Performance()

    def bid(self, state: State) -> int | None:
        return None

    def finish(self, state: State) -> None:
        pass

    def leave(self) -> None:
        pass


class HouseSeat(Seat):
    def __init__(self, strategy: str, seed: str) -> None:
        super().__init__()
        self._strategy, self._rng = STRATEGIES[strategy], Random(seed)

    def bid(self, state: State) -> int:
        if self._strategy.slow:
            pause_bots()
        return self._strategy.choose(state, self._rng)


class BotSeat(Seat):
    """The bot runs in a new copy of its files, so what it saves reaches no other leg."""

    wants_results = True

    def __init__(
        self, bot: Bot, seed: str, terms: Terms, reach: Reach | None, scratch: Path
    ) -> None:
        super().__init__()
        self._bot, self._seed, self._terms = bot, seed, terms
        self._reach, self._scratch = reach, scratch
        self._copy = ExitStack()
        self._job: Job | None = None
        self._process: BotProcess | None = None
        self._in_a_row, self._overtime_ms = 0, terms.overtime_ms
        self._setbacks: Counter[str] = Counter()

    def bid(self, state: State) -> int | None:
        reply = self._ask(state)
        self.record.slowest_ms = max(self.record.slowest_ms, reply.ms)
        if reply.fault:
            self.record.note(Fault(reply.fault, reply.traceback, state))
        self._in_a_row = self._in_a_row + 1 if reply.setback else 0
        if kind := reply.setback:
            self._setbacks[kind] += 1
            allowed = IN_100_GAMES[kind] * max(1, self._terms.decks / 100)
            self.record.given_up = int(
                self._in_a_row >= IN_A_ROW or self._setbacks[kind] >= allowed
            )
        return reply.card

    def finish(self, state: State) -> None:
        if self._process and (reply := self._ask(state)).fault:
            what = f"{reply.fault.removesuffix('.')} in on_finish, which costs no move."
            self.record.note(Fault(what, reply.traceback, state))
            self.wants_results = not reply.setback

    def leave(self) -> None:
        self._end_process()
        if self._job and not self.record.printed:
            with suppress(OSError), self._job.printed.open("rb") as printed:
                self.record.printed = printed.read(MOST_PRINTED).decode(errors="replace")
        self._job = None
        self._copy.close()

    def _ask(self, state: State) -> Reply:
        process = None if self.record.given_up else self._process or self._start(state)
        reply = process.ask(state, self._overtime_ms) if process else Reply()
        if reply.setback == "timeout":
            self._overtime_ms = 0
            self.record.has_hung |= reply.is_spent
        if reply.setback == "excess":
            self.leave()  # so that it starts again from the files that were handed in
        elif reply.is_spent:
            self._end_process()
        return reply

    def _start(self, state: State) -> BotProcess | None:
        pause_bots()
        self._job = self._job or self._new_copy()
        self._process = BotProcess(
            self._job._replace(seed=f"{self._seed} {self._setbacks.total()}")
        )
        reply = self._process.load()
        if reply.fault:
            self.record.load_error, self.record.given_up = reply.fault, 1
            self.record.note(Fault(f"could not be loaded again. {reply.fault}", "", state))
            self.leave()
        self.wants_results &= reply.has_on_finish
        return self._process

    def _new_copy(self) -> Job:
        bot, terms = self._bot, self._terms
        folder = self._copy.enter_context(scratch_folder(self._scratch))
        most_bytes = int(size_of(bot.root)) + terms.disk_mb * 10**6
        job = Job(folder, bot.file, bot.working_folder, self._seed, terms, self._reach, most_bytes)
        shutil.copytree(bot.root, job.files, copy_function=shutil.copyfile)
        job.temporary.mkdir()
        return job

    def _end_process(self) -> None:
        if self._process:
            self._process.end()
            self._process = None


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    folder = TemporaryDirectory(prefix="league-", dir=within, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        with suppress(RecursionError):  # from folders that a bot has nested a thousand deep
            folder.cleanup()
