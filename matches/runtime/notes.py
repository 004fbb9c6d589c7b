"""Short-lived notes that processes share if they can. Nothing breaks if one is lost."""

from django.core.cache import cache

from matches.runtime import redis_guard


def leave(key: str, note: str, seconds: int) -> None:
    if redis_guard.is_worth_trying():
        with redis_guard.trying():
            cache.set(key, note, seconds)


def read(key: str) -> str | None:
    if redis_guard.is_worth_trying():
        with redis_guard.trying():
            note: str | None = cache.get(key)
            return note
    return None
