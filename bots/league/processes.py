"""A bot's process, from the referee's side. Nothing that it does can hold the referee up."""

import json
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import ModuleType

from bots.league import worker
from bots.league.entrants import Terms
from bots.league.worker import Reply
from matches.game.state import State
from matches.runtime.pools import SAFE_PATH

GRACE_MS = 500
"""Beyond its time, for a bot's own alarm to be heard."""

# A fork server starts a process in a few milliseconds, and holds none of the referee's secrets.
if sys.platform == "win32":
    _context = multiprocessing.get_context("spawn")
else:
    _context = multiprocessing.get_context("forkserver")
_running: set[BaseProcess] = set()
_starting = threading.Lock()


class BotProcess:
    def __init__(self, bot: Path, seed: str, terms: Terms) -> None:
        self._terms = terms
        self._line, theirs = socket.socketpair()
        self._replies = self._line.makefile("rb")
        arguments = (theirs, bot, seed, terms.move_ms, terms.memory_mb)
        self._process = _context.Process(target=worker.serve, args=arguments)
        with _starting, theirs:
            self._process.start()
            _running.add(self._process)

    def load(self) -> Reply:
        self._line.settimeout(self._terms.load_ms / 1000)
        reply = self._exchange(b"", self._terms.load_ms)
        if "setback" in reply:
            reply["fault"] = f"While loading, it {reply['fault']}"
        return reply

    def ask(self, state: State, overtime_ms: int) -> Reply:
        wait_ms = self._terms.move_ms + overtime_ms
        if self._line.gettimeout() != (seconds := (wait_ms + GRACE_MS) / 1000):
            self._line.settimeout(seconds)
        return self._exchange(pickle.dumps((state, wait_ms)), self._terms.move_ms)

    def _exchange(self, request: bytes, limit_ms: int) -> Reply:
        try:
            if request:
                self._line.sendall(request)
            reply: Reply = json.loads(self._replies.readline())
        except TimeoutError:
            return {"fault": worker.too_slow(limit_ms), "setback": "timeout"}
        except (OSError, ValueError):
            self._process.join(GRACE_MS / 1000)
            fault = f"ended its process, with exit code {self._process.exitcode}."
            return {"fault": fault, "setback": "crash"}
        return reply

    def end(self) -> None:
        with _starting:
            _running.discard(self._process)
            _kill(self._process)
        self._replies.close()
        self._line.close()


def become_referee(lifeline: Connection) -> None:
    """Prepare this process to start bots. It ends them, and itself, when `lifeline` closes."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)  # either would orphan its bots
    os.chdir(Path(__file__).parents[2])  # a new Python imports from its working folder
    os.environ.pop(SAFE_PATH, None)
    if sys.platform != "win32":
        os.setsid()  # so that it outlives a closed terminal for long enough
        _context.set_forkserver_preload([worker.__name__, "numpy.random"])
    # The order of a set of strings must repeat, and a bot has one core.
    os.environ.update(PYTHONHASHSEED="0", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # A new process is handed both of these, and the command's arguments hold the seed.
    sys.argv, sys.modules["__main__"] = [""], ModuleType("__main__")
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    with _starting:
        for process in _running:
            _kill(process)
        os._exit(0)


def _kill(process: BaseProcess) -> None:
    if sys.platform != "win32" and process.pid:
        with suppress(OSError):  # it may have no group yet, or none any more
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
