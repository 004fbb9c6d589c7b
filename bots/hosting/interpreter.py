"""One bot in one match, inside Monty: an interpreter with no files, network or environment.

Call it from a worker process. Monty runs in a further process, which this one keeps and replaces.
"""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from contextlib import ExitStack
from functools import cache
from typing import Any, NamedTuple, Self

from bots.hosting import has_interpreter, launcher, limits, lines
from bots.hosting.mistakes import UNSTORABLE, Failed, Mistake, storable
from matches.game.faults import as_card
from matches.game.state import State

if has_interpreter():
    import pydantic_monty as monty

FILE = "/bot.py"
# So that a file from the kit's manual loads.
KIT = {"/bots.py": "State = dict\ndef play(*args, **options): raise PermissionError('play')"}
# The source is imported, so its main block does not run. Only short text comes back out.
LOAD = f"""
import json
from time import process_time
import bot

def move(state):
    answer = bot.choose(json.loads(state))
    is_text = isinstance(answer, str)
    return (answer if is_text else repr(answer))[:{limits.MESSAGE_CHARACTERS // 2}], is_text

repr(type(getattr(bot, "choose", None)))[:40]
"""
PATIENCE_SECONDS = 30
"""For a machine so busy that a worker does not get even its fraction of a second."""


@cache
def _workers() -> monty.Monty:
    return monty.Monty(
        binary_path=launcher.command(),
        max_processes=1,
        request_timeout=PATIENCE_SECONDS,
        # Only Linux can leave out the time that a bot spent waiting for the processor.
        execution_clock="cpu" if sys.platform == "linux" else "wall",
        feed_duration_limit_grace=limits.MOVE_SECONDS,
    ).__enter__()


class Bot:
    """`memory` is its globals after the last move that kept within the limits."""

    def __init__(self, source: str, memory: bytes = b"", seed: str | None = None) -> None:
        self.source, self.memory, self.printed = source, memory, ""
        self._policy: monty.OSPolicy = {"sleep": "zero", "process_time": "elapsed"}
        self._seconds_undone = 0.0
        if seed:
            self._policy["random_start"] = {"seed": seed}
        self._open = ExitStack()
        self._session: monty.MontySession | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def load(self) -> None:
        self._begin(limits.LOAD_SECONDS)
        kind = self._run(LOAD, limits.LOAD_SECONDS, os=self._read_file)
        if re.search(r"'(NoneType|bool|int|float|str|list|tuple|dict)'", kind):
            self._undo(limits.LOAD_SECONDS)
            raise Failed("There is no function called choose.")
        self._remember()
        self._close()

    def choose(self, state: State) -> int:
        assert state["you"] is not None
        self._resume()
        try:
            given = {"state": json.dumps(state)}
            answer, is_text = self._run("move(state)", limits.MOVE_SECONDS, inputs=given)
        finally:
            # As in Python, what it changed before an ordinary error stays changed.
            if self._session:
                self._remember()
        card, hand = as_card(answer), state["you"]["hand"]
        if card is not None and card in hand:
            return card
        shown = repr(answer) if is_text else answer
        why = "which is no card" if card is None else f"but its hand is {hand}"
        line = lines.of_answer(self.source, shown)
        raise Failed(f"choose returned {shown}, {why}.", self.source, line)

    def seconds_used(self) -> float:
        """In the whole match. On Linux a busy machine adds nothing to it."""
        if not self.memory:
            return self._seconds_undone
        self._resume()
        return self._seconds_undone + float(self._run("process_time()", limits.MOVE_SECONDS))

    def _resume(self) -> None:
        if self._session:
            return
        if not self.memory:
            self.load()
        try:
            self._begin(limits.MOVE_SECONDS).load_session(self.memory)
        except monty.MontyRuntimeError:
            # It is from another version of Monty, and the bot must start afresh.
            self._close()
            self.load()
            self._begin(limits.MOVE_SECONDS).load_session(self.memory)

    def _begin(self, seconds: float) -> monty.MontySession:
        bounds: monty.ResourceLimits = {
            "max_feed_duration_secs": seconds,
            "max_memory": limits.MEMORY_BYTES,
        }
        checkout = _workers().checkout(limits=bounds, os_policy=self._policy)
        self._session = self._open.enter_context(checkout)
        return self._session

    def _close(self) -> None:
        self._session = None
        self._open.close()

    def _undo(self, seconds: float) -> None:
        self._seconds_undone += seconds
        self._close()

    def _read_file(self, *, name: str, args: tuple[Any, ...], **_: Any) -> Any:
        files = KIT | {FILE: self.source} if name == "Path.read_text" else {}
        return files.get(str(args[0]) if args else "", monty.NOT_HANDLED)

    def _run(self, code: str, seconds: float, **options: Any) -> Any:
        assert self._session
        output = monty.CollectString(limits.PRINTED_BYTES)
        try:
            return self._session.feed_run(code, print_callback=output, **options)
        except monty.MontyError as error:
            breach = _breach(error, seconds)
            if breach or not self.memory:
                self._undo(seconds)  # It was stopped halfway, so its globals cannot be trusted.
            raise Failed(breach or _describe(error), self.source, self._line_of(error)) from None
        finally:
            self.printed += storable(output.output[: limits.SHOWN_CHARACTERS - len(self.printed)])

    def _remember(self) -> None:
        assert self._session
        try:
            memory = self._session.dump()
        except monty.MontyError:
            memory = b""
        if not 0 < len(memory) <= limits.KEPT_BYTES:
            self._undo(limits.MOVE_SECONDS)
            raise Failed(f"It keeps more than {limits.KEPT_BYTES // 2**10} KiB between moves.")
        self.memory = memory

    def _line_of(self, error: monty.MontyError) -> int | None:
        frames: list[monty.Frame] = error.traceback() if hasattr(error, "traceback") else []
        if unbound := re.match(r"UnboundLocalError: .*?'(\w+)'", str(error)):
            function = frames[-1].function_name if frames else None
            return lines.of_first_read(self.source, function or "choose", unbound[1])
        if own := [frame.line for frame in frames if frame.filename == FILE]:
            return own[-1]
        return None if frames else lines.of_endless_loop(self.source)


def _breach(error: monty.MontyError, seconds: float) -> str:
    """The limit that it broke, if any."""
    said, has_crashed = str(error)[:100], isinstance(error, monty.MontyCrashedError)
    if said.startswith("TimeoutError") or getattr(error, "timed_out", False):
        return f"It took more than {seconds:g} s."
    if said.startswith("MemoryError") and f"> {limits.PRINTED_BYTES} bytes" in said:
        return f"It printed more than {limits.PRINTED_BYTES:,} bytes at once."
    if said.startswith("MemoryError") or has_crashed:
        return f"It used more than {limits.MEMORY_BYTES // 2**20} MiB of memory."
    return ""


def _describe(error: monty.MontyError) -> str:
    said = str(error)[: limits.MESSAGE_CHARACTERS].removesuffix(" (unknown location)")
    said = re.sub(
        r"(The monty syntax parser|Monty) does not( yet)?", "This interpreter does not", said
    )
    return f"SyntaxError: {said}" if isinstance(error, monty.MontySyntaxError) else said


def check(source: str) -> Mistake | None:
    """Why it does not load, if it does not."""
    try:
        _check_grammar(source)
        with Bot(source) as bot:
            bot.load()
    except Failed as failure:
        return failure.mistake
    return None


def _check_grammar(source: str) -> None:
    """Python's own compiler runs nothing. It words errors better, and the kit will use it too."""
    if unstorable := UNSTORABLE.search(source):
        line = source.count("\n", 0, unstorable.start()) + 1
        raise Failed("SyntaxError: invalid non-printable character", source, line)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, FILE, "exec", dont_inherit=True)
        choose = lines.function_in(source, "choose")
    except SyntaxError as error:
        raise Failed(f"{type(error).__name__}: {error.msg}", source, error.lineno) from None
    except (RecursionError, MemoryError):
        raise Failed("SyntaxError: it is nested too deeply") from None
    if choose and not choose.col_offset and not _takes_a_state(choose):
        raise Failed("choose must be a plain function of one argument.", source, choose.lineno)


def _takes_a_state(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    given = function.args
    named = len(given.posonlyargs + given.args)
    fits = bool(named or given.vararg) and named - len(given.defaults) <= 1
    return isinstance(function, ast.FunctionDef) and (fits or bool(function.decorator_list))


class Answer(NamedTuple):
    card: int | None
    mistake: Mistake | None
    memory: bytes
    seconds: float
    """In the match so far."""


def move(source: str, memory: bytes, state: State) -> Answer:
    """One move of a live match. Whichever process is given its `memory` can make the next."""
    with Bot(source, memory) as bot:
        try:
            card, mistake = bot.choose(state), None
        except Failed as failure:
            card, mistake = None, failure.mistake
        return Answer(card, mistake, bot.memory, bot.seconds_used())
