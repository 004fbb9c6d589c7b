from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.forms import QuickPlayForm
from matches import services
from matches.models import Match
from matches.records.snapshot import load
from tests.support.tables import browser_guest, guest, table

pytestmark = pytest.mark.django_db


def test_quick_play_goes_straight_to_the_first_bid(client):
    page = client.post("/tables/quick/", {"strategy": "master", "opponents": 3}, follow=True)

    assert "Your bid! Round 1" in page.text
    assert [seat.strategy for seat in Match.objects.get().seats.all()] == ["", *["master"] * 3]


def test_a_form_sent_twice_makes_one_table(client):
    key = client.get("/").context["quick_play_form"]["request_key"].value()

    answers = {
        client.post("/tables/quick/", {"opponents": 1, "request_key": key}).url for _ in "ab"
    }

    assert answers == {Match.objects.get().get_absolute_url()}


def test_a_table_made_in_the_lobby_waits_for_its_host(client):
    answer = client.post("/tables/new/", {"name": "Zoë", "seats": 3, "turn_ms": 90_000})

    snapshot = load(answer.url)
    match = snapshot.match
    assert (match.seat_count, match.turn_ms, match.listed, match.auto_start) == (
        3,
        90_000,
        False,
        False,
    )
    assert snapshot.seats[0].name == "Zoë"


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(client):
    page = client.post("/tables/new/", {"name": "x" * 41, "seats": 3, "turn_ms": 90_000})

    assert "at most 40 characters" in page.text
    assert f'value="{"x" * 41}"' in page.text
    assert not Match.objects.exists()


@pytest.mark.parametrize("typed", [" {} ", "http://lantern.test/m/{}?via=chat"])
def test_a_typed_code_or_pasted_link_leads_to_the_table(client, typed):
    code = table(guest(), seats=2)

    assert client.get("/join/", {"code": typed.format(code.lower())}).url == f"/m/{code}"


@pytest.mark.parametrize(("typed", "cause"), [("K7MO4", "never has 0"), ("k7mq4", "code K7MQ4")])
def test_a_wrong_code_is_explained(client, typed, cause):
    assert cause in client.get("/join/", {"code": typed}).text


def test_the_home_page_lists_open_tables_and_your_own(client, django_assert_max_num_queries):
    listed = [table(guest(), seats=2) for _ in range(5)]
    unlisted = table(guest(), seats=2, listed=False)
    yours = table(browser_guest(client), guest(), listed=False)

    with django_assert_max_num_queries(13):
        page = client.get("/").text

    assert all(f"Join table {code}" in page for code in listed)
    assert f"Continue at table {yours}" in page
    assert unlisted not in page


def test_a_table_is_here_now_only_for_five_minutes_after_a_change(client, time_machine):
    code = table(guest(), seats=3)

    time_machine.move_to(timezone.now() + timedelta(minutes=4))
    assert code in client.get("/").text
    time_machine.shift(timedelta(minutes=2))
    assert code not in client.get("/").text
    services.join(code, guest())
    assert code in client.get("/").text


@pytest.mark.parametrize(("opponents", "bots"), [(1, ["perfect"]), (2, ["perfect"])])
def test_perfect_is_seated_at_two_seats_only(opponents, bots):
    form = QuickPlayForm({"strategy": "perfect", "opponents": opponents})
    assert form.is_valid()
    assert form.bots() == bots


def test_a_match_that_was_left_is_on_the_home_page_and_its_card_is_the_clock_s(client):
    ada = browser_guest(client)
    code = table(ada, guest())

    card = services.leave(code, ada.identity).game.sealed[0]

    assert code in client.get("/").text
    assert f"The clock played your {card}." in client.get(f"/m/{code}").text


def test_the_form_marks_short_clocks_and_the_admin_sees_idle_time(admin_client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table(guest(), seats=2)
    time_machine.shift(timedelta(seconds=125))

    assert "2 min 5 s" in admin_client.get("/admin/matches/match/").text
    home = admin_client.get("/").text
    assert ("30 seconds (unrated)" in home, "45 seconds (unrated)" in home) == (True, False)
