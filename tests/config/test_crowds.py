"""A slow page, or a crowd at a costly one, delays no other kind."""

import asyncio
import threading
from concurrent.futures import BrokenExecutor, Future

import pytest
from asgiref.sync import async_to_sync
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from config import urls
from config.asgi import django_application
from config.asgi_middleware import Paced
from lobby.accounts import passwords
from lobby.accounts.models import User
from matches.runtime import limits
from replay import worker
from replay.puzzles.attempts import Attempt
from replay.puzzles.practice import address_of
from tests.config.test_serving import ask
from tests.replay.support import blundered_match
from tests.support.accounts import player, sign_in, sign_up
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db(transaction=True)

arrived, released = threading.Semaphore(0), threading.Event()
urlpatterns = [
    path("slow", lambda _: HttpResponse(arrived.release() or released.wait(60))),
    *urls.urlpatterns,
]


@async_to_sync
async def during_a_crowd(address, size, release, others):
    """The statuses of the other pages, and whether any of the crowd had been answered by then."""
    pages = Paced(django_application)

    def get(address):
        return asyncio.create_task(ask.awaitable(pages, "GET", address))

    crowd = [get(address) for _ in range(size)]
    try:
        for _ in crowd:
            assert await asyncio.to_thread(arrived.acquire, timeout=30)
        return [(await get(each))["status"] for each in others], any(t.done() for t in crowd)
    finally:
        release()
        await asyncio.gather(*crowd)


@pytest.mark.urls(__name__)
def test_slow_pages_hold_up_no_other():
    others = ["/", "/rules/", f"/m/{table(guest(), seats=2)}", "/healthz"]
    assert during_a_crowd("/slow", 40, released.set, others) == ([200] * 4, False)


def test_a_class_that_waits_for_the_solver_holds_up_no_other_page(monkeypatch):
    unsolved = Future()
    monkeypatch.setattr(worker, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(worker, "start", lambda *_: arrived.release() or unsolved)

    def release():
        unsolved.set_exception(BrokenExecutor())

    sealed = address_of(Attempt(blundered_match(), seat=0, first_round=11, seed=1, sealed=4))
    assert during_a_crowd(sealed, 30, release, ["/"]) == ([200], False)


def test_sign_ins_past_the_queue_are_refused_at_once_and_other_pages_pass(monkeypatch):
    code, browser = table(guest(), seats=2), Client()
    monkeypatch.setattr(passwords, "HASHING", limits.Queue(1, places=1))
    player("Ada")

    with passwords.HASHING.turn():
        refused = [sign_in(browser, "Ada"), sign_in(browser, "Nobody"), sign_up(browser, "Bo")]
        others = [browser.get("/accounts/login/"), browser.get(f"/m/{code}")]

    assert [each.status_code for each in (*refused, *others)] == [503, 503, 503, 200, 200]
    assert refused[0]["Retry-After"] == "5"
    assert "Nothing was changed" in refused[0].text
    assert (User.objects.count(), sign_in(browser, "Ada").status_code) == (1, 302)
