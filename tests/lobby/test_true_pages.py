"""Pages say what is so."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.accounts.models import User
from lobby.ratings.models import Rating
from matches import services
from matches.records.snapshot import load
from tests.support.accounts import (
    agent_of,
    browser_of,
    entrant,
    play_out,
    played,
    seat_at_table,
    sign_in,
)
from tests.support.tables import browser_guest, guest, table

pytestmark = pytest.mark.django_db


def test_those_who_have_bid_see_the_time_of_a_player_who_came_back(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ada, bo = guest(), guest()
    code = table(ada, bo)
    for _ in range(2):
        services.play_turn_now(code)
    hand = load(code).game.hands[0]
    time_machine.shift(timedelta(seconds=40))
    services.come_back(code, bo.caller)

    snapshot = services.place_bid(code, ada.caller, 3, hand[0])

    assert [snapshot.state(seat)["ms_left"] for seat in (*snapshot.seats, None)] == [45_000] * 3


def test_a_match_that_was_left_is_on_the_home_page_and_its_card_is_the_clock_s(client):
    ada = browser_guest(client)
    code = table(ada, guest())

    card = services.leave(code, ada.caller).game.sealed[0]

    assert code in client.get("/").text
    assert f"The clock played your {card}." in client.get(f"/m/{code}").text


def test_a_history_ends_on_the_present_rating_and_an_abandoned_match_is_unrated(ada, bea):
    slow, abandoned = seat_at_table(ada, bea), seat_at_table(ada, bea)
    services.abandon(abandoned)
    played(ada, bea, winner=1)
    play_out(slow, ada, bea)
    browser = browser_of(ada)

    def exported(query=""):
        return browser.get(f"/players/Ada/matches.json{query}").json()["matches"]

    assert exported()[0]["rating"] == Rating.objects.get(user=ada).points
    assert [(row["code"], row["rated"]) for row in exported("?rated=no")] == [(abandoned, False)]


def test_your_rank_is_among_those_that_the_filter_shows(ada, bea):
    played(agent_of(bea, "Abacus"), entrant(ada))
    browser = browser_of(ada)

    assert "You are <b>2nd</b>." in browser.get("/leaderboard/").text
    assert "You are <b>1st</b> of these." in browser.get("/leaderboard/?kind=people").text


def test_the_form_marks_short_clocks_and_the_admin_sees_idle_time(admin_client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table(guest(), seats=2)
    time_machine.shift(timedelta(seconds=125))

    assert "2 min 5 s" in admin_client.get("/admin/matches/match/").text
    home = admin_client.get("/").text
    assert ("30 seconds (unrated)" in home, "45 seconds (unrated)" in home) == (True, False)


def test_a_suspended_player_is_told_so_only_with_the_right_password(client, ada):
    User.objects.filter(pk=ada.pk).update(is_active=False)

    assert "has suspended this account" in sign_in(client, "ada").text
    assert "do not match" in sign_in(client, "ada", "wrong").text


def test_a_history_links_to_no_suspended_player_or_their_agent(client, ada, bea):
    played(ada, bea), played(agent_of(ada, "Abacus"), bea)
    links = ['href="/players/Ada/"', 'href="/agents/Abacus/"']
    assert all(link in client.get("/players/Bea/").text for link in links)

    User.objects.filter(pk=ada.pk).update(is_active=False)

    page = client.get("/players/Bea/").text
    assert ("Abacus" in page, any(link in page for link in links)) == (True, False)


def test_a_seat_that_went_to_a_bot_is_not_carried_on_and_counts_until_abandoned(ada, bea):
    code, browser = seat_at_table(ada, bea), browser_of(ada)
    assert "Carry on" in browser.get("/players/Ada/").text

    services.hand_to_bot(code, ada.seats.get().pk)
    for path in ("/", "/players/Ada/"):
        assert "Carry on" not in browser.get(path).text
    claims = ["Rated", "still counts for you"]
    assert all(claim in browser.get(f"/m/{code}").text for claim in claims)

    services.abandon(code)
    for path in (f"/m/{code}", f"/replay/{code}", "/watch/"):
        page = browser.get(path, follow=True)
        assert (page.status_code, any(claim in page.text for claim in claims)) == (200, False)


def test_a_guest_called_you_is_not_taken_for_the_reader(client):
    code = played(guest("You"), browser_guest(client))

    for path in (f"/m/{code}", f"/replay/{code}"):
        page = client.get(path).text
        assert "“You”" in page
        assert not re.search(r"\bYou(</bdi>)? (wins|takes)", page)


def test_the_opponent_filter_finds_an_account_s_matches_as_a_guest(client, ada, bea):
    code = played(browser_guest(client, "Amber Fox"), bea)
    played(guest(), bea)
    sign_in(client, "Ada")

    for typed in ("ada", "amber"):
        found = client.get("/players/Bea/matches.json", {"opponent": typed}).json()["matches"]
        assert [row["code"] for row in found] == [code]
