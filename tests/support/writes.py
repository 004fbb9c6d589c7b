"""Keeps the writes of background threads inside the test that caused them.

One that outlived its test would be cut off in mid-transaction by pytest-django, or land among the
next test's rows.
"""

from concurrent.futures import Future, wait
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection

from matches.runtime import database
from matches.workers import house

UNSEEN = "Another thread cannot see this test's rows. Mark it django_db(transaction=True)."


@contextmanager
def none_left_behind():
    is_rolled_back, submit, writes = connection.in_atomic_block, database.submit_write, []

    def note(*args, **kwargs):
        writes.append(refused() if is_rolled_back else submit(*args, **kwargs))
        return writes[-1]

    with patch.object(database, "submit_write", note):
        yield
        house.wait_until_idle()
        unfinished = wait(writes, timeout=30).not_done
    assert not unfinished
    assert not (is_rolled_back and writes), UNSEEN


def refused():
    future = Future()
    future.set_exception(AssertionError(UNSEEN))
    return future
