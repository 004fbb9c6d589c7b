"""What the site asks of SQLite beyond queries."""

from contextlib import closing

from django.db import connection


def empty_log() -> None:
    """A sweeper's step. The write-ahead log keeps old pages, and so what has been deleted."""
    with closing(connection.copy()) as own, own.cursor() as cursor:
        # To wait for a reader, such as a backup, would hold up every bid. The next try will do.
        cursor.execute("PRAGMA busy_timeout=0")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
