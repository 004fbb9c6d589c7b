"""A crowd at one kind of page delays only that kind."""

import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync
from django.urls import get_resolver, resolve

from config import lanes
from config.asgi import application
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
