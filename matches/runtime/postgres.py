"""What the site asks of PostgreSQL beyond queries.

PgBouncer refuses settings that come with a connection, and may give each transaction a different
session. So a transaction sets its own.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from django.db import connection

from matches.runtime import row_locks

LONGEST_WAIT = "5s"
# A transaction that stands idle belongs to a frozen process, and others may need its rows.
LONGEST_IDLE = "10s"

_bounded: WeakSet[Any] = WeakSet()


def bound_waits(connection: Any, **_: Any) -> None:
    """Receives `connection_created`, which is sent each time that the pool lends one."""
    if connection.vendor != "postgresql":
        return
    if _set_timeouts not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _set_timeouts)
    if connection.connection not in _bounded:
        # For the statements that are in no transaction.
        with connection.wrap_database_errors:
            connection.connection.execute(f"SET lock_timeout = '{LONGEST_WAIT}'")
        _bounded.add(connection.connection)


def _set_timeouts(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Before a transaction's first statement."""
    database = context["connection"]
    driver = database.connection
    if not database.autocommit and driver.info.transaction_status.name == "IDLE":
        wait = row_locks.LONGEST_WAIT if row_locks.has_short_timeout() else LONGEST_WAIT
        with database.wrap_database_errors:
            driver.execute(
                f"SET LOCAL lock_timeout = '{wait}';"
                f"SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_IDLE}'"
            )
    return execute(sql, params, many, context)


def connect(**options: Any) -> Any:
    """The driver's own connection, beside the pool."""
    database: Any = connection
    with database.wrap_database_errors:
        return database.Database.connect(**database.get_connection_params(), **options)


def shares_sessions() -> bool:
    """Whether a pooler lends one session to several connections, or several to one."""

    def sessions_of(own: Any) -> set[int]:
        return {own.execute("SELECT pg_backend_pid()").fetchone()[0] for _ in range(10)}

    with connect(autocommit=True) as first, connect(autocommit=True) as second:
        ours, theirs = sessions_of(first), sessions_of(second)
    return len(ours) > 1 or len(theirs) > 1 or ours == theirs
