"""Worker processes for long thinking, which in a thread would hold the GIL against live tables."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class ProcessPool:
    """Starts on first use, and again if a worker dies. What it runs must not need Django."""

    def __init__(self, workers: int, *, niceness: int) -> None:
        self._workers = workers
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def submit(self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with self._lock:
            if self._executor:
                try:
                    return self._executor.submit(function, *args, **kwargs)
                except BrokenExecutor:
                    self._executor.shutdown(wait=False)
            self._executor = ProcessPoolExecutor(
                self._workers,
                # A fork would copy the locks of the server's threads, held or not.
                mp_context=multiprocessing.get_context("spawn"),
                initializer=_serve_parent,
                initargs=(self._niceness,),
            )
            return self._executor.submit(function, *args, **kwargs)


def _serve_parent(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "alarm"):
        # systemd signals every process of a service. The server stops its own workers before this.
        signal.signal(signal.SIGTERM, lambda *_: signal.alarm(10))
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed server would otherwise leave its workers waiting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
