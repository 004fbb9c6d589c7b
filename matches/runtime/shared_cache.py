"""The cache, which may be Redis. Nothing in it matters, so while it fails it is skipped."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import caches

logger = logging.getLogger(__name__)

REST_SECONDS = 5

# One for the process. Django's `cache` would open a Redis connection for each request.
_cache = caches.create_connection("default")
_lock = threading.Lock()
_resting_until: float | None = None


def is_worth_trying() -> bool:
    """After a failure, one caller in each rest finds out whether Redis is back."""
    global _resting_until
    with _lock:
        if _resting_until is None:
            return True
        # Any more than a rest, and the time has moved back.
        if 0 < _resting_until - time.time() <= REST_SECONDS:
            return False
        _resting_until = time.time() + REST_SECONDS
        return True


@contextmanager
def trying() -> Iterator[None]:
    """Records how a use of Redis went. A failure goes no further."""
    global _resting_until
    try:
        yield
    except Exception as error:
        with _lock:
            if _resting_until is None:
                logger.warning("Redis does not answer, and is skipped until it does: %r", error)
            _resting_until = time.time() + REST_SECONDS
    else:
        with _lock:
            if _resting_until is not None:
                logger.info("Redis answers again.")
            _resting_until = None


def put(key: str, value: str, seconds: int) -> None:
    if is_worth_trying():
        with trying():
            _cache.set(key, value, seconds)


def get(key: str) -> str | None:
    if is_worth_trying():
        with trying():
            value: str | None = _cache.get(key)
            return value
    return None


def count(key: str, seconds: int) -> int:
    """Add one, and give the total; or 0 without Redis, since matches must not stop for it."""
    if is_worth_trying():
        # The ValueError is for a count that expired between the two calls.
        with trying(), suppress(ValueError):
            return 1 if _cache.add(key, 1, seconds) else _cache.incr(key)
    return 0
