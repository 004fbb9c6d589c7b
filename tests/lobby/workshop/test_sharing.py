"""Whose batch goes next."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial

import pytest
from asgiref.sync import async_to_sync

from lobby.workshop.sharing import Asker, FairPool
from matches.refusals import RateLimited
from tests.support.server import eventually

ADA, BO, STRANGER = Asker("school", "Ada"), Asker("school", "Bo"), Asker("elsewhere")


def test_the_next_batch_is_that_of_the_network_and_then_the_visitor_with_least_time():
    pool = FairPool(1, niceness=0)

    async def scenario():
        with pool.request(ADA) as ada, pool.request(BO) as bo, pool.request(STRANGER) as stranger:
            await ada(time.time)
            under_way = asyncio.create_task(ada(partial(time.sleep, 1)))
            await asyncio.sleep(0)
            eventually(lambda: not pool._waiting)
            return await asyncio.gather(
                under_way, *(r(time.monotonic) for r in (ada, bo, stranger))
            )

    _, ada, bo, stranger = async_to_sync(scenario)()

    assert stranger < bo < ada


def test_one_browser_cannot_fill_the_queue_for_its_class():
    pool = FairPool(1, niceness=0)
    with ExitStack() as waiting:
        for _ in range(4):
            waiting.enter_context(pool.request(ADA))

        with pytest.raises(RateLimited):
            waiting.enter_context(pool.request(ADA))
        waiting.enter_context(pool.request(BO))
    with pool.request(ADA):
        assert pool._requests["all"] == 1
