"""Inside a bot's own process. It is sent marshalled states, and answers each with a line.

That is a card, or else JSON. The bot could change any of this, so the referee trusts none of it.
"""

import io
import json
import marshal
import os
import re
import signal
import socket
import sys
import tempfile
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from bots.confinement import Reach, system
from bots.confinement.reach import PROJECT
from bots.league.entrants import Terms
from bots.loading import LoadedFunction, LoadError
from bots.surroundings import GlobalGenerators
from matches.game.faults import Fault, ask_for_card, authors_frames, describe_error

IS_KIT = True
LONGEST_MESSAGE, LONGEST_TRACEBACK, MOST_PRINTED = 400, 4000, 4000
MOST_OPEN_FILES = 256
LENGTH_BYTES = 4
"""Each state follows its length."""
# The order of a set of strings must repeat, and a bot has one core.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Job(NamedTuple):
    folder: Path
    """All that it may write in. It holds `files`, `temporary` and `printed`."""
    file: Path
    working_folder: Path
    seed: str
    terms: Terms
    reach: Reach | None
    most_bytes: int

    @property
    def files(self) -> Path:
        return self.folder / "bot"

    @property
    def temporary(self) -> Path:
        return self.folder / "tmp"

    @property
    def printed(self) -> Path:
        return self.folder / "printed.txt"


class OutOfTime(BaseException):
    """No `Exception`, so that a bot's own `except Exception` lets it through."""


class FirstPrinted(io.FileIO):
    """Saves the first of what a bot prints at once, so that a crash loses none of it."""

    _room = MOST_PRINTED

    def write(self, data: Any) -> int:
        if self._room > 0:
            self._room -= super().write(data[: self._room])
        return len(data)

    def fileno(self) -> int:
        return 1  # which leads nowhere


def serve(line: socket.socket, job: Job) -> None:
    _silence(line, job)
    _move_in(job)
    _limit(job)
    if job.reach:
        system.confine(job.reach, job.folder)
    GlobalGenerators(job.seed).swap()
    requests = line.makefile("rb")
    try:
        bot = LoadedFunction(
            job.files / job.file, "choose", job.files, job.files / job.working_folder
        )
    except LoadError as error:
        return line.sendall(_fault(str(error), job, error.__cause__))
    line.sendall(json.dumps({"has_on_finish": bot.on_finish is not None}).encode() + b"\n")
    while length := int.from_bytes(requests.read(LENGTH_BYTES)):
        state = marshal.loads(requests.read(length))
        try:
            if state["status"] == "finished" and bot.on_finish:
                bot.on_finish(state)
                reply = b"{}\n"
            else:
                reply = b"%d\n" % ask_for_card(bot, state)
        except Fault as fault:
            reply = _fault(str(fault), job, fault.__cause__)
        except BaseException as error:
            reply = _fault(f"raised {describe_error(error)}", job, error)
        line.sendall(reply)
    return None


def _silence(line: socket.socket, job: Job) -> None:
    """It keeps no way to the terminal, nor to the processes that started it."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        # Pointed at nothing and not closed, since objects here still own those numbers.
        for descriptor in map(int, os.listdir("/dev/fd")):  # noqa: PTH208
            if descriptor != line.fileno():
                os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        FirstPrinted(job.printed, "a"), "utf-8", "replace", write_through=True
    )


def _move_in(job: Job) -> None:
    os.chdir(job.files)
    sys.argv, sys.dont_write_bytecode, tempfile.tempdir = [job.file.name], True, None
    if job.reach and str(PROJECT) not in job.reach.readable:
        # Or else the clone's `config` would hide a folder of that name among the bot's own.
        sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != PROJECT]
    needed = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    own = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], str(job.temporary))
    os.environ.clear()
    os.environ.update({**needed, **own, **ENVIRONMENT, **job.terms.environment})


def _limit(job: Job) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.setpgid(0, 0)  # so that whatever it starts is paused and ended with it
    signal.signal(signal.SIGALRM, _ring)
    for limit, most in (
        (resource.RLIMIT_DATA, job.terms.memory_mb << 20),
        (resource.RLIMIT_FSIZE, job.most_bytes),
        (resource.RLIMIT_NOFILE, MOST_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # the system's own is lower, or it has none
            resource.setrlimit(limit, (most, most))


def _fault(what: str, job: Job, error: BaseException | None = None) -> bytes:
    def tidy(text: str) -> str:
        """The teacher's paths are nothing to the reader."""
        for folder in (job.files, sys.prefix, sys.base_prefix, PROJECT):
            text = text.replace(f"{folder}{os.sep}", "")
        return text

    frames = authors_frames(error) if error else ""
    reply = {
        "fault": tidy(what)[:LONGEST_MESSAGE] + _rule_behind(error, job),
        "traceback": tidy(frames)[-LONGEST_TRACEBACK:],
        "is_spent": isinstance(error, MemoryError),
    }
    return json.dumps(reply).encode() + b"\n"


def _rule_behind(error: BaseException | None, job: Job) -> str:
    """A library may have wrapped the system's refusal in an error of its own."""
    for cause in (error, error and error.__context__):
        if isinstance(cause, BrokenExecutor):
            return " (Process pools are not allowed.)"
        if job.reach and isinstance(cause, PermissionError | socket.gaierror):
            network = "" if job.reach.has_network else ", the network"
            pools = "processes and multiprocessing's pools"
            return f" (Other people's files{network}, {pools} are not allowed.)"
    if isinstance(error, KeyError) and re.fullmatch(r"'[A-Z][A-Z\d]*(_[A-Z\d]+)+'", str(error)):
        return " (A bot gets only the environment variables that --env names.)"
    return ""


def _ring(*_: object) -> NoReturn:
    raise OutOfTime
