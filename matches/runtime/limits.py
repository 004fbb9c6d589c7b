"""How much may be asked for. Each limit on an address leaves room for a class of 60 behind it."""

import asyncio
import ipaddress
import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from matches.refusals import Busy, RateLimited, Unavailable
from matches.runtime import shared_cache
from matches.runtime.database import release_connection


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    complaint: StrOrPromise


REQUESTS = Rate("requests", 4_000, 10, gettext_lazy("Too many requests from your address."))
NEW_TABLES = Rate("new-tables", 300, 60, gettext_lazy("Too many new tables from your address."))
JOINS = Rate("joins", 600, 60, gettext_lazy("Too many attempts to join from your address."))

# Long polls and sockets held open, in one process.
MOST_WAITING_PER_ADDRESS = 2_000
MOST_WAITING = 10_000
# Where connections are limited, those that wait leave the rest to bids and pages.
WAITING_SHARE = 5 / 6

_waiters: Counter[str] = Counter()


def spend(rate: Rate, address: str) -> None:
    """Count one call in the present window. Redis, if there is one, shares the count."""
    if not settings.RATE_LIMITS:
        return
    window, elapsed = divmod(time.time(), rate.seconds)
    key = f"rate:{rate.name}:{network_of(address)}:{window:.0f}"
    if shared_cache.count(key, rate.seconds + 1) > rate.most:
        raise RateLimited(str(rate.complaint), math.ceil(rate.seconds - elapsed))


async def aspend(rate: Rate, address: str) -> None:
    if settings.REDIS_URL and settings.RATE_LIMITS:
        await asyncio.to_thread(spend, rate, address)
    else:
        spend(rate, address)


@contextmanager
def waiting(address: str) -> Iterator[None]:
    """Hold one of the places for long polls and sockets. For the event loop only."""
    network = network_of(address)
    connections = settings.MOST_CONNECTIONS
    if _waiters["all"] >= (connections * WAITING_SHARE if connections else MOST_WAITING):
        raise Unavailable("The server is holding all the waiting calls that it can. Try again.")
    if settings.RATE_LIMITS and _waiters[network] >= MOST_WAITING_PER_ADDRESS:
        raise RateLimited("Too many waiting calls from your address.", 1)
    _waiters.update(("all", network))
    try:
        yield
    finally:
        _waiters.subtract(("all", network))
        if not _waiters[network]:
            del _waiters[network]


@lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class Gates:
    """For the event loop: a semaphore for each key, which lasts while somebody is using it."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._gates = WeakValueDictionary[object, asyncio.Semaphore]()

    def __getitem__(self, key: str) -> asyncio.Semaphore:
        own = asyncio.get_running_loop(), key
        return self._gates.setdefault(own, asyncio.Semaphore(self._at_once))


class Queue:
    """Lets costly work through a little at a time. Each busy thread takes time from every table."""

    def __init__(self, at_once: int, places: int = 2_000) -> None:
        self._working = threading.Semaphore(at_once)
        self._places = threading.Semaphore(places)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """It also decorates a view."""
        with ExitStack() as held:
            if not self._places.acquire(blocking=False):
                raise Busy
            held.callback(self._places.release)
            if not self._working.acquire(blocking=False):
                release_connection()
                self._working.acquire()
            held.callback(self._working.release)
            yield


HISTORY_PAGES = Queue(2)
"""For those that cost as much as somebody's history is long."""
