"""Lets a crowd's calls through a few at a time, so that anybody else queues behind only those."""

import asyncio
from weakref import WeakValueDictionary

AT_ONCE = 16

_gates: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, str], asyncio.Semaphore]
_gates = WeakValueDictionary()


def gate_for(crowd: str) -> asyncio.Semaphore:
    """Hold it while working, and never while waiting for news."""
    return _gates.setdefault((asyncio.get_running_loop(), crowd), asyncio.Semaphore(AT_ONCE))
