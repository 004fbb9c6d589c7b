"""A first Ctrl-C or SIGTERM asks for a tidy stop. A second ends the process."""

import signal
from collections.abc import Callable
from typing import Self, TypeVar

R = TypeVar("R")
SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Woken(BaseException):
    """No `Exception`, so that the HTTP library lets it through."""


class Stop:
    def __init__(self) -> None:
        self.is_asked = self._is_waiting = False

    def __enter__(self) -> Self:
        self._before = [signal.signal(each, self._hear) for each in SIGNALS]
        return self

    def __exit__(self, *_: object) -> None:
        for each, handler in zip(SIGNALS, self._before, strict=True):
            signal.signal(each, handler)

    def unless_asked(self, wait: Callable[[], R]) -> R | None:
        """What `wait` gives, or None as soon as a stop is asked for."""
        try:
            try:
                self._is_waiting = True
                return None if self.is_asked else wait()
            finally:
                self._is_waiting = False
        except Woken:
            return None

    def _hear(self, *_: object) -> None:
        self.is_asked = True
        for each in SIGNALS:
            signal.signal(each, signal.SIG_DFL)  # which no bot can catch, or be too busy for
        if self._is_waiting:
            raise Woken
