from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection

from matches.runtime import postgres

ADVISORY_LOCK = 8895


class Command(migrate.Command):
    """Django's own, one process at a time: servers that share a database often start together."""

    def handle(self, *args: Any, **options: Any) -> None:
        with _postgres_lock() if connection.vendor == "postgresql" else _file_lock():
            super().handle(*args, **options)


@contextmanager
def _postgres_lock() -> Iterator[None]:
    with connection.wrap_database_errors, postgres.connect() as own:
        own.execute("SET LOCAL lock_timeout = 0")
        own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        own.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    path = settings.DATA_DIR / "migrate.lock"
    try:
        path.touch(0o600)
        file = path.open("a")
    except OSError as error:
        raise CommandError(f"DATA_DIR cannot hold {path}: {error.strerror}.") from None
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield
