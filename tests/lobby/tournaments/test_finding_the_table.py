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


def test_any_page_leads_to_a_table_that_waits(tournament):
    phone = phone_in(tournament, "Ada")
    play(first := start(tournament, "Bo"))
    paths = ["/", "/rules/", "/accounts/signup/", f"/m/{first}", f"/t/{tournament.code}/results"]
    assert not any("Go to your table" in phone.get(path).text for path in paths)
    assert f"/accounts/signup/?next=/t/{tournament.code}" in phone.get(f"/m/{first}").text

    [table] = next_round(tournament)

    for path in paths:
        assert f'href="/m/{table.code}" data-go>Go to your table' in phone.get(path).text
    assert "Go to your table" not in phone.get(f"/m/{table.code}").text
    assert "tournament-bar" not in Client().get("/rules/").text


def test_a_phone_that_dozes_through_two_turns_has_five_seconds_for_each_of_the_rest(
    tournament, wait
):
    code = start(tournament, "Ada", "Bo")

    wait(code, 51), wait(code, 45)

    assert [wait(code, seconds).match.round for seconds in (0, 4, 1, 4, 1)] == [3, 3, 4, 4, 5]


def test_nobody_is_promised_a_round_that_will_not_come(tournament):
    organising.amend(tournament.code, rounds=1)
    start(tournament, "Ada", "Bo")
    late = Client()

    shown = page(late, tournament)

    assert ("too late to join" in shown, 'id="join"' in shown) == (True, False)
    post(late, tournament, "join")
    assert tournament.entrants.count() == 2


def test_the_pages_say_that_it_is_ended_and_what_the_podium_waits_for(client, tournament):
    start(tournament, *"ABCD")

    post(client, tournament, "finish")

    for route in ("", "projector", "manage", "results"):
        assert "2 tables are still playing." in page(client, tournament, route)


def test_the_pages_say_that_too_few_are_present(client, tournament):
    phone = phone_in(tournament, "Ada")
    enter(tournament, "Bo")
    play_round(tournament)
    organising.amend(tournament.code, pause_ms=10_000)

    entries.leave(named(tournament, "Bo"))

    for shown in (page(phone, tournament), page(client, tournament, "projector")):
        assert "Round 1 is over. Waiting for Bo to come back." in shown
        assert "The next round starts" not in shown


def test_the_projector_says_when_it_leaves_somebody_out(client, tournament):
    start(tournament, *(f"Pupil {number}" for number in range(30)))
    assert page(client, tournament, "projector").split('id="featured"')[0].count(">Pupil ") == 30

    enter(tournament, *"ABC")

    assert "the first 32 of 33" in page(client, tournament, "projector")
