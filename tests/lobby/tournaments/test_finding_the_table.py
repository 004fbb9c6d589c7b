"""An entrant is never stranded, and the pages say what is happening."""

import pytest
from django.test import Client

from lobby.tournaments.services import entries, organising
from tests.lobby.tournaments.support import (
    enter,
    named,
    next_round,
    page,
    phone_in,
    play,
    play_round,
    post,
    start,
)

pytestmark = pytest.mark.django_db


def test_any_page_leads_to_a_table_that_waits(event):
    phone = phone_in(event, "Ada")
    play(first := start(event, "Bo"))
    paths = ["/", "/rules/", "/accounts/signup/", f"/m/{first}", f"/t/{event.code}/results"]
    assert not any("Go to your table" in phone.get(path).text for path in paths)
    assert f"/accounts/signup/?next=/t/{event.code}" in phone.get(f"/m/{first}").text

    [table] = next_round(event)

    for path in paths:
        assert f'href="/m/{table.code}" data-go>Go to your table' in phone.get(path).text
    assert "Go to your table" not in phone.get(f"/m/{table.code}").text
    assert "tournament-bar" not in Client().get("/rules/").text


def test_a_phone_that_dozes_through_two_turns_has_five_seconds_for_each_of_the_rest(event, wait):
    code = start(event, "Ada", "Bo")

    wait(code, 51), wait(code, 45)

    assert [wait(code, seconds).match.round for seconds in (0, 4, 1, 4, 1)] == [3, 3, 4, 4, 5]


def test_nobody_is_promised_a_round_that_will_not_come(event):
    organising.amend(event.code, rounds=1)
    start(event, "Ada", "Bo")
    late = Client()

    shown = page(late, event)

    assert ("too late to join" in shown, 'id="join"' in shown) == (True, False)
    post(late, event, "join")
    assert event.entrants.count() == 2


def test_the_pages_say_that_it_is_ended_and_what_the_podium_waits_for(client, event):
    start(event, *"ABCD")

    post(client, event, "finish")

    for route in ("", "projector", "manage", "results"):
        assert "The podium waits for 2 tables." in page(client, event, route)


def test_the_pages_say_that_too_few_are_present(client, event):
    phone = phone_in(event, "Ada")
    enter(event, "Bo")
    play_round(event)
    organising.amend(event.code, pause_ms=10_000)

    entries.leave(named(event, "Bo"))

    for shown in (page(phone, event), page(client, event, "projector")):
        assert "Round 1 is over. Waiting for Bo to come back." in shown
        assert "The next starts" not in shown


def test_the_projector_says_when_it_leaves_somebody_out(client, event):
    start(event, *(f"Pupil {number}" for number in range(30)))
    assert page(client, event, "projector").split('id="floor"')[0].count(">Pupil ") == 30

    enter(event, *"ABC")

    assert "the first 32 of 33" in page(client, event, "projector")
