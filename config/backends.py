"""Settings for what a deployment may plug in: the database, Redis and mail."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url

from config import environment

SQLITE_OPTIONS = {
    # Take the write lock when a transaction opens, since SQLite cannot lock rows.
    "transaction_mode": "IMMEDIATE",
    "timeout": 5,
    # FULL, so that an acknowledged bid outlives a power cut. Without `secure_delete`, which only
    # some builds default to, a deleted account could be read from the file's free space.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
}


def database(data_dir: Path) -> dict[str, Any]:
    url = environment.url("DATABASE_URL", "postgres", "postgresql")
    return _postgres(url) if url else _sqlite(data_dir / "lantern.sqlite3")


def _sqlite(file: Path) -> dict[str, Any]:
    """The file holds sessions and password hashes. SQLite gives its journals the same mode."""
    with suppress(OSError):
        file.touch(0o600, exist_ok=False)
    for each in file.parent.glob(f"{file.name}*"):
        with suppress(OSError):
            each.chmod(each.stat().st_mode & 0o700)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": SQLITE_OPTIONS,
    }


def _postgres(url: str) -> dict[str, Any]:
    environment.require_extra("DATABASE_URL", "psycopg_pool", "postgres")
    # No health checks: the pool would sleep for seconds over each dead connection that it found.
    postgres: dict[str, Any] = dict(dj_database_url.parse(url))
    if not postgres["NAME"]:
        raise environment.BadSetting("DATABASE_URL must end with the name of a database.")
    # They outlast their transaction, and PgBouncer would lose them.
    postgres["DISABLE_SERVER_SIDE_CURSORS"] = True
    postgres["OPTIONS"] = {
        "connect_timeout": 3,
        **postgres.get("OPTIONS", {}),
        "pool": {
            "min_size": 1,
            "max_size": environment.number("DATABASE_POOL", 16, least=8, most=1000),
            "timeout": 3,
            # Knock steadily while it is away. The pool's own pauses grow longer and longer.
            "reconnect_timeout": 0.2,
            "reconnect_failed": lambda pool: pool.check(),
        },
    }
    return postgres


def redis_url() -> str:
    url = environment.url("REDIS_URL", "redis", "rediss", "unix")
    if url:
        environment.require_extra("REDIS_URL", "channels_redis", "redis")
    return url


def cache(redis: str) -> dict[str, Any]:
    if not redis:
        return {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": redis,
        "OPTIONS": {"socket_timeout": 0.25, "socket_connect_timeout": 0.25},
    }


def channel_layers(redis: str) -> dict[str, Any]:
    """One layer carries announcements between processes; sockets need none of their own.

    It is the pub/sub layer because the default one's blocking pop trips redis-py's timeout.
    """
    if not redis:
        return {}
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"announcements": {"BACKEND": backend, "CONFIG": {"hosts": [redis]}}}


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, from a URL such as smtp+tls://name:password@mail.example.org."""
    url = environment.url("EMAIL_URL", "smtp", "smtp+tls", "smtps")
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    parts = urlsplit(url)
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": parts.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[parts.scheme],
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
    }
