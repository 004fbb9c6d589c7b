"""A crowd at one kind of page delays only that kind."""

import asyncio
import threading
from concurrent.futures import BrokenExecutor, Future

import pytest
from asgiref.sync import async_to_sync
from django.urls import get_resolver, resolve
from django.utils import timezone

from config import lanes
from config.asgi import application
from replay import worker
from tests.config.test_serving import ask
from tests.support.tables import guest, table


def test_every_page_with_a_lane_of_its_own_exists():
    for name in lanes.FORMS:
        namespace, view = name.split(":")
        assert view in get_resolver().namespace_dict[namespace][1].reverse_dict, name


@pytest.mark.parametrize(
    "path", ["/players/Ada/matches.csv", "/agents/Robot/matches.json", "/accounts/data.json"]
)
def test_downloads_are_made_one_at_a_time(path):
    assert resolve(path)
    assert lanes.lane_for("GET", path) is lanes.PIECES


@pytest.mark.django_db(transaction=True)
def test_sign_ins_past_the_queue_are_refused_at_once_and_other_pages_pass():
    code, released = table(guest(), seats=2), threading.Event()

    @async_to_sync
    async def during_a_crowd(*requests):
        crowd = asyncio.gather(
            *(lanes.PASSWORDS.run(released.wait) for _ in range(lanes.PASSWORDS.places))
        )
        await asyncio.sleep(0)
        try:
            return [await ask.awaitable(application, *request) for request in requests]
        finally:
            released.set()
            await crowd

    sign_in, sign_up, form, page = during_a_crowd(
        ("POST", "/accounts/login/"),
        ("POST", "/accounts/signup/"),
        ("GET", "/accounts/login/"),
        ("GET", f"/m/{code}"),
    )

    assert [each["status"] for each in (sign_in, sign_up, form, page)] == [503, 503, 200, 200]
    assert (b"Retry-After", b"5") in sign_in["headers"]
    assert b"Nothing was changed" in sign_in["body"]
    assert not lanes.PASSWORDS.is_full


@pytest.mark.django_db(transaction=True)
def test_a_class_that_waits_for_the_solver_holds_up_no_other_page(monkeypatch):
    unsolved, waiting = Future(), threading.Semaphore(0)
    monkeypatch.setattr(worker, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(worker, "start", lambda *_: waiting.release() or unsolved)
    path = f"/puzzles/{timezone.localdate()}/1"

    @async_to_sync
    async def home_page_during_a_crowd():
        crowd = [asyncio.create_task(ask.awaitable(application, "GET", path)) for _ in range(12)]
        try:
            for _ in crowd:
                assert await asyncio.to_thread(waiting.acquire, timeout=30)
            return await ask.awaitable(application, "GET", "/"), [each.done() for each in crowd]
        finally:
            unsolved.set_exception(BrokenExecutor())
            await asyncio.gather(*crowd)

    home, answered = home_page_during_a_crowd()

    assert (home["status"], any(answered)) == (200, False)


def test_a_room_that_reads_its_tournament_delays_no_other_page():
    room = lanes.lane_for("GET", "/t/T4HK9/results")
    others = [("GET", "/rules/"), ("GET", "/m/K7MQ4"), ("POST", "/t/T4HK9/next")]

    assert room not in [lanes.lane_for(*request) for request in others]
