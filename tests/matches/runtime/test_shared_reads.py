import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync

from matches.runtime import database
from matches.runtime.database import SharedRead

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def together(read, keys, *, abandoned=0):
    """All are asked while the database's threads are busy."""
    released = threading.Event()
    for _ in range(4):
        database.threads.submit(released.wait)
    calls = [asyncio.create_task(read(key)) for key in keys]
    await asyncio.sleep(0)
    for call in calls[:abandoned]:
        call.cancel()
    await asyncio.gather(*calls[:abandoned], return_exceptions=True)
    released.set()
    return await asyncio.gather(*calls[abandoned:], return_exceptions=True)


def test_calls_that_come_together_share_a_query_and_get_their_own_answers():
    queries = []

    def squares_of_odd(numbers):
        queries.append(numbers)
        return {number: number**2 for number in numbers if number % 2}

    answers = together(SharedRead(squares_of_odd), range(500), abandoned=1)

    assert answers == [number**2 if number % 2 else None for number in range(1, 500)]
    assert len(queries) < 10
    assert set().union(*queries) == set(range(1, 500))


def test_a_failure_reaches_every_caller_and_nothing_is_remembered():
    stored = {}
    read = SharedRead(lambda keys: {key: stored[key] for key in keys})

    assert [type(each) for each in together(read, "aa")] == [KeyError] * 2
    for value in (1, 2):
        stored["a"] = value
        assert together(read, "a") == [value]
