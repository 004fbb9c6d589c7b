"""A bot's process, from the referee's side. Nothing that it does can hold the referee up."""

import json
import marshal
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Literal, NamedTuple

from bots.confinement.reach import PROJECT
from bots.league import worker
from bots.league.meter import TICK, BestMeter
from bots.league.worker import LONGEST_MESSAGE, LONGEST_TRACEBACK, Job
from matches.game.rules import CARDS
from matches.game.state import State

GRACE_MS = 200
"""Beyond its time, for a bot to say where it had got to."""
LONGEST_REPLY = 1 << 16
CARD_LINES = {b"%d\n" % card: card for card in CARDS}
NEEDED_BY_PYTHON = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")

# A fork server starts a process in a few milliseconds, and holds none of the referee's secrets.
if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:
    _context = multiprocessing.get_context("forkserver")
_running: set["BotProcess"] = set()
_starting = threading.Lock()


class Reply(NamedTuple):
    card: int | None = None
    ms: float = 0
    fault: str = ""
    traceback: str = ""
    setback: Literal["timeout", "crash", "excess"] | None = None
    """A fault that cost the league time."""
    is_spent: bool = False
    """The process cannot be asked again."""
    has_on_finish: bool = False


class BotProcess:
    """What it computes between its turns counts towards its next move.

    It is paused as soon as anybody else takes long. To pause it always would double a move's cost.
    """

    def __init__(self, job: Job) -> None:
        self._terms, self._is_paused = job.terms, False
        self._line, theirs = socket.socketpair()
        self._line.settimeout(TICK)
        self._process = _context.Process(target=worker.serve, args=(theirs, job))
        with _starting, theirs:
            self._process.start()
            assert self._process.pid is not None
            self._pid = self._process.pid
            _running.add(self)
        self._meter = BestMeter(self._pid, job.folder, job.most_bytes, job.terms)

    def load(self) -> Reply:
        reply = self._exchange(b"", self._terms.load_ms, 0)
        if reply.setback:
            return reply._replace(fault=f"While loading, it {reply.fault}")
        return reply

    def ask(self, state: State, overtime_ms: int) -> Reply:
        data = marshal.dumps(state)  # type: ignore[arg-type]
        request = len(data).to_bytes(worker.LENGTH_BYTES) + data
        return self._exchange(request, self._terms.move_ms, overtime_ms)

    def pause(self) -> None:
        if not self._is_paused:
            self._signal("SIGSTOP")
            self._is_paused = True

    def kill(self) -> None:
        self._signal("SIGKILL")
        self._process.kill()
        self._process.join()

    def end(self) -> None:
        with _starting:
            _running.discard(self)
            self.kill()
        self._process.close()
        self._line.close()

    def _exchange(self, request: bytes, limit_ms: int, overtime_ms: int) -> Reply:
        meter = self._meter
        meter.start()
        try:
            if request:
                self._line.sendall(request)
            if self._is_paused:
                self._signal("SIGCONT")
                self._is_paused = False
            line = self._wait(limit_ms + overtime_ms)
            if is_stopped := line is None:
                self._signal("SIGALRM")
                with suppress(OSError, EOFError):
                    line = self._wait(meter.ms() + GRACE_MS)
            ms = meter.ms()
            self._audit()
            reply = _read(line or b"{}", ms)
        except TooMuch as excess:
            return Reply(fault=str(excess), setback="excess", is_spent=True)
        except (TimeoutError, ValueError, RecursionError):
            return _crash("broke its line to the referee.")
        except (OSError, EOFError):
            self._process.join(1)
            return _crash(f"ended its process, with exit code {self._process.exitcode}.")
        if ms >= limit_ms:
            is_spent = is_stopped or reply.is_spent
            fault = f"took more than {limit_ms:,} ms."
            return Reply(None, ms, fault, reply.traceback, "timeout", is_spent)
        return reply

    def _wait(self, limit_ms: float) -> bytes | None:
        """Its line, or None once its time is up."""
        line = b""
        while len(line) < LONGEST_REPLY:
            try:
                if not (more := self._line.recv(LONGEST_REPLY)):
                    raise EOFError
                if (line := line + more).endswith(b"\n"):
                    return line
            except TimeoutError:
                pause_bots(but=self)
                self._meter.tick()
            if self._meter.ms() >= limit_ms:
                return None
            self._audit()
        raise ValueError("Too long a line.")

    def _audit(self) -> None:
        if excess := self._meter.excess():
            raise TooMuch(excess)

    def _signal(self, name: str) -> None:
        if sys.platform != "win32":
            with suppress(OSError):  # it may have no group yet, or none any more
                os.killpg(self._pid, getattr(signal, name))


def pause_bots(but: BotProcess | None = None) -> None:
    for process in _running - {but}:
        process.pause()


class TooMuch(Exception):
    pass


def _read(line: bytes, ms: float) -> Reply:
    if card := CARD_LINES.get(line):
        return Reply(card, ms)
    match json.loads(line):
        case {"fault": str(fault), "traceback": str(traceback), "is_spent": bool(is_spent)}:
            fault, traceback = fault[: 2 * LONGEST_MESSAGE], traceback[-LONGEST_TRACEBACK:]
            return Reply(None, ms, fault, traceback, "crash" if is_spent else None, is_spent)
        case dict(other):
            return Reply(None, ms, has_on_finish=other.get("has_on_finish") is True)
    raise ValueError("No reply looks like this.")


def _crash(fault: str) -> Reply:
    return Reply(fault=fault, setback="crash", is_spent=True)


def become_referee(lifeline: Connection) -> None:
    """Prepare this process to start bots. It ends them, and itself, when `lifeline` closes."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)  # either would orphan its bots
    os.chdir(PROJECT)  # a new Python imports from its working folder
    if sys.platform != "win32":
        os.setsid()  # so that it outlives a closed terminal for long enough
        needed_by_each = [worker.__name__, "numpy.random", "multiprocessing.popen_forkserver"]
        _context.set_forkserver_preload(needed_by_each)
    # A process's first environment stays in its memory, so the fork server must never have ours.
    needed = {name: os.environ[name] for name in NEEDED_BY_PYTHON if name in os.environ}
    os.environ.clear()
    os.environ.update(needed | worker.ENVIRONMENT)
    # A new process is handed both of these, and the command's arguments hold the seed.
    sys.argv, sys.modules["__main__"] = [""], ModuleType("__main__")
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    with _starting:
        for process in _running:
            process.kill()
        os._exit(0)
