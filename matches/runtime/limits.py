"""How much one address may ask for. Each limit leaves room for a class of 60 behind one router."""

import asyncio
import ipaddress
import logging
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from matches.refusals import RateLimited, Unavailable

logger = logging.getLogger(__name__)


class Rate(NamedTuple):
    what: str
    most: int
    seconds: int


REQUESTS = Rate("requests", 4_000, 10)
NEW_TABLES = Rate("new tables", 300, 60)
JOINS = Rate("attempts to join", 600, 60)

# Long polls and sockets held open, in one process.
MOST_WAITING_PER_ADDRESS = 2_000
MOST_WAITING = 10_000

_waiters: Counter[str] = Counter()


def spend(rate: Rate, address: str) -> None:
    """Count one call in the present window. Redis, if there is one, shares the count."""
    if not settings.RATE_LIMITS:
        return
    window, elapsed = divmod(time.time(), rate.seconds)
    key = f"rate:{rate.what.replace(' ', '-')}:{_network(address)}:{window:.0f}"
    try:
        spent = 1 if cache.add(key, 1, rate.seconds + 1) else cache.incr(key)
    except Exception as error:
        # Better an unguarded minute than matches stopped for the want of Redis.
        logger.debug("Rate limits are not being counted: %r", error)
        return
    if spent > rate.most:
        raise RateLimited(rate.what, math.ceil(rate.seconds - elapsed))


async def aspend(rate: Rate, address: str) -> None:
    if settings.REDIS_URL and settings.RATE_LIMITS:
        await asyncio.to_thread(spend, rate, address)
    else:
        spend(rate, address)


@contextmanager
def waiting(address: str) -> Iterator[None]:
    """Hold one of the places for long polls and sockets. For the event loop only."""
    network = _network(address)
    if _waiters["all"] >= MOST_WAITING:
        raise Unavailable("The server is holding all the waiting calls that it can. Try again.")
    if settings.RATE_LIMITS and _waiters[network] >= MOST_WAITING_PER_ADDRESS:
        raise RateLimited("waiting calls", 1)
    _waiters.update(("all", network))
    try:
        yield
    finally:
        _waiters.subtract(("all", network))
        if not _waiters[network]:
            del _waiters[network]


@lru_cache(maxsize=4096)
def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
