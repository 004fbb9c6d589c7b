import asyncio
import json

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from matches.api import turns
from matches.api.handler import ApiHandler
from matches.live import inboxes
from matches.runtime.limits import Gates

pytestmark = pytest.mark.django_db(transaction=True)


async def post(path, token=""):
    headers = [(b"host", b"localhost"), (b"authorization", token.encode())]
    call = HttpCommunicator(ApiHandler(), "POST", f"/api/{path}", b"{}", headers)
    call.scope["client"] = ["127.0.0.1", 0]
    answer = await call.get_response(timeout=30)
    assert answer["status"] < 300
    return json.loads(answer["body"])


async def enter_a_tournament():
    code = (await post("tournaments"))["code"]
    return code, (await post(f"tournaments/{code}/join"))["token"]


@pytest.fixture(autouse=True)
def one_at_once(monkeypatch):
    monkeypatch.setattr(turns, "_gates", Gates(1))


def test_a_busy_tournament_holds_up_its_own_entrants_alone():
    async def scenario():
        (busy, own), (_, other) = await enter_a_tournament(), await enter_a_tournament()
        async with turns._gates[busy]:
            held = asyncio.create_task(post("turns", own))
            for _ in range(3):
                await post("turns", other)
            assert not held.done()
        assert (await held)["turns"] == []

    async_to_sync(asyncio.wait_for)(scenario(), 30)


def test_an_entrant_that_waits_for_a_turn_is_in_nobodys_way(monkeypatch):
    wait, is_waiting = inboxes.Inbox.wait, asyncio.Event()
    monkeypatch.setattr(inboxes.Inbox, "wait", lambda *args: is_waiting.set() or wait(*args))

    async def scenario():
        _, token = await enter_a_tournament()
        parked = asyncio.create_task(post("turns?wait=60", token))
        await is_waiting.wait()

        await post("turns", token)

        assert not parked.done()
        parked.cancel()

    async_to_sync(asyncio.wait_for)(scenario(), 30)
