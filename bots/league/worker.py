"""Inside a bot's own process. It is sent pickled states, and answers each with a line of JSON."""

import json
import os
import pickle
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from matches.game.faults import (
    as_card,
    describe_error,
    describe_illegal_card,
    strategy_frames,
)
from matches.game.loading import LoadError, load_function
from matches.game.state import State
from matches.game.surroundings import GlobalGenerators

Reply = dict[str, Any]
"""It has a `card` or a `fault`. A `setback` is a fault that cost the league time.

After one, the process must be replaced, unless the call `ran_to_its_end`.
"""
LONGEST_MESSAGE, LONGEST_TRACEBACK = 300, 4000


class OutOfTime(BaseException):
    """No `Exception`, so that a bot's own `except Exception` lets it through."""


def serve(line: socket.socket, bot: Path, seed: str, move_ms: int, memory_mb: int) -> None:
    _confine(memory_mb)
    os.chdir(bot.parent)
    sys.argv = [bot.name]
    GlobalGenerators(seed).swap()
    requests = line.makefile("rb")

    def send(reply: Reply) -> None:
        # A path would name a scratch folder, which means nothing to the reader.
        line.sendall(json.dumps(reply).replace(scratch, "").encode() + b"\n")

    scratch = json.dumps(f"{Path.cwd()}{os.sep}")[1:-1]
    try:
        choose = load_function(f"{bot.name}:choose")
    except LoadError as error:
        return send({"fault": str(error)[:LONGEST_MESSAGE]})
    send({"has_on_finish": choose.on_finish is not None})
    with suppress(EOFError, OSError):
        while True:
            state, wait_ms = pickle.load(requests)
            if state["status"] == "finished" and choose.on_finish:
                send(_timed(partial(_finish, choose.on_finish, state), move_ms, wait_ms))
            else:
                send(_timed(partial(_move, choose, state), move_ms, wait_ms))
    return None


def _confine(memory_mb: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    if sys.platform != "win32":
        import resource

        os.setsid()  # so that whatever it starts can be ended with it
        signal.signal(signal.SIGALRM, _ring)
        for limit in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
            with suppress(ValueError):  # the system's own is lower, or it has none
                resource.setrlimit(limit, (memory_mb << 20, memory_mb << 20))


def _move(choose: Callable[[State], object], state: State) -> Reply:
    assert state["you"] is not None
    hand = state["you"]["hand"].copy()
    answer = choose(state)
    if (card := as_card(answer)) in hand:
        return {"card": card}
    return {"fault": describe_illegal_card(answer, hand)}


def _finish(on_finish: Callable[[State], object], state: State) -> Reply:
    on_finish(state)
    return {}


def _timed(call: Callable[[], Reply], move_ms: int, wait_ms: int) -> Reply:
    """The alarm shows where a slow bot was. One that cannot hear it is ended by the referee."""
    started = time.monotonic()
    try:
        try:
            _set_alarm(wait_ms / 1000)
            reply = call() | {"ran_to_its_end": True}
        finally:
            _set_alarm(0)
    except BaseException as error:
        frames = strategy_frames(error, outside=__file__)[-LONGEST_TRACEBACK:]
        reply = {"fault": f"raised {describe_error(error)}"[:LONGEST_MESSAGE], "traceback": frames}
        if isinstance(error, MemoryError):
            reply["setback"] = "crash"
    reply["ms"] = (time.monotonic() - started) * 1000
    if reply["ms"] >= move_ms:
        reply |= {"fault": too_slow(move_ms), "setback": "timeout"}
    return reply


def too_slow(move_ms: int) -> str:
    return f"took more than {move_ms:,} ms."


def _set_alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _ring(*_: object) -> NoReturn:
    raise OutOfTime
