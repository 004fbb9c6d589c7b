"""What a bot's process has used, as the system reports it. The bot has no say."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from bots.league.entrants import Terms

TICK = 0.005
"""Seconds between looks at a bot that has not answered yet."""
AUDIT_EVERY = 0.02
"""Seconds of a bot's work, without which it can neither write nor grow."""
MOST_THREADS = 64


BLOCK = 4096
"""The least that a file or a folder counts as."""


class Meter:
    """Time by the wall clock, where nothing better is to be had."""

    def __init__(self, pid: int, folder: Path, most_bytes: int, terms: Terms) -> None:
        self._pid, self._folder, self._most_bytes, self._terms = pid, folder, most_bytes, terms
        self._started = self._audited = self._clock()

    def start(self) -> None:
        self._started = self._clock()

    def tick(self) -> None:
        """The bot has been silent for another `TICK`, or longer."""

    def ms(self) -> float:
        """Its time since `start`."""
        return (self._clock() - self._started) * 1000

    def excess(self) -> str:
        """What it holds too much of, in words that follow its name."""
        if (now := self._clock()) - self._audited < AUDIT_EVERY:
            return ""
        excess, self._audited = self._audit(), now
        return excess

    def _clock(self) -> float:
        return time.monotonic()

    def _audit(self) -> str:
        if self._bytes_on_disk() > self._most_bytes:
            return f"wrote more than {self._terms.disk_mb:,} MB."
        return ""

    def _bytes_on_disk(self) -> float:
        return size_of(self._folder)


class LinuxMeter(Meter):
    """Time is what all its threads compute, and what they all sleep. Waiting for a core is free."""

    _worked = 0.0

    def start(self) -> None:
        self._started = self._worked_by_tick = self._worked
        self._slept = self._maybe_slept = 0.0
        self._ticked = time.monotonic()

    def tick(self) -> None:
        # A tick late, since a bot that had only just answered is asleep too.
        self._slept += self._maybe_slept
        now, worked = time.monotonic(), self._read_clock()
        if any(state in b"RD" for state in self._thread_states()):
            self._maybe_slept = 0
        else:
            # If it has run meanwhile, a long gap may have been a wait for a core.
            self._maybe_slept = now - self._ticked if worked == self._worked_by_tick else TICK
        self._ticked, self._worked_by_tick = now, worked

    def ms(self) -> float:
        return (self._read_clock() - self._started + self._slept) * 1000

    def _clock(self) -> float:
        return self._worked

    def _read_clock(self) -> float:
        try:  # noqa: SIM105 (once a move, so a context manager would be felt)
            # This is clock_getcpuclockid(3), which Python lacks.
            self._worked = time.clock_gettime(~self._pid << 3 | 2)
        except OSError:
            pass  # it has ended
        return self._worked

    def _thread_states(self) -> list[bytes]:
        try:
            stats = [(each / "stat").read_bytes() for each in self._proc("task").iterdir()]
        except OSError:
            return [b"R"]  # a thread has just ended, so it was running
        return [stat.rpartition(b") ")[2][:1] for stat in stats]

    def _audit(self) -> str:
        with suppress(OSError):
            found = re.findall(rb"(\w+):\s+(\d+)", self._proc("status").read_bytes())
            status = {name.decode(): int(number) for name, number in found}
            if status["Threads"] > MOST_THREADS:
                return f"ran more than {MOST_THREADS} threads."
            # The system's own limit does not count shared memory.
            if status.get("RssAnon", 0) + status.get("RssShmem", 0) > self._terms.memory_mb << 10:
                return f"used more than {self._terms.memory_mb:,} MB of memory."
        return super()._audit()

    def _bytes_on_disk(self) -> float:
        """A temporary file has no name, and is found among those that are open."""
        nameless = {}
        with suppress(OSError):
            for descriptor in self._proc("fd").iterdir():
                if not (file := descriptor.stat()).st_nlink:
                    nameless[file.st_ino] = file.st_size
        return super()._bytes_on_disk() + sum(nameless.values())

    def _proc(self, name: str) -> Path:
        return Path(f"/proc/{self._pid}/{name}")


BestMeter = LinuxMeter if sys.platform == "linux" else Meter


def size_of(folder: Path) -> float:
    """In bytes. A folder that cannot be searched could hide anything."""
    size, folders = 0, [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += max(entry.stat(follow_symlinks=False).st_size, BLOCK)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the bot is at work in it
        except OSError:
            return float("inf")
    return size
