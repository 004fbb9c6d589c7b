import pytest
from django.test import Client

from lobby.tournaments.services import organising
from matches.identity import credentials
from matches.identity.players import Identity
from tests.lobby.tournaments.support import (
    enter,
    next_round,
    page,
    phone_in,
    play,
    play_round,
    post,
    start,
)
from tests.support.accounts import browser_of, player, sign_in
from tests.support.tables import browser_guest

pytestmark = pytest.mark.django_db


def manages(browser, tournament):
    return browser.get(f"/t/{tournament.code}/manage").status_code == 200


def with_control(tournament, browser=None):
    browser = browser or Client()
    post(browser, tournament, "control", token=tournament.organiser_token)
    assert manages(browser, tournament)
    return browser


def test_control_of_a_second_device_ends_with_signing_out_or_giving_it_up(tournament, ada):
    signed_in, guest = with_control(tournament, browser_of(ada)), with_control(tournament)

    signed_in.post("/accounts/logout/")
    post(guest, tournament, "control/end")

    for browser in (signed_in, guest):
        assert not manages(browser, tournament)
        assert browser.get(f"/t/{tournament.code}/control.svg").status_code == 403
        assert "no longer an organiser" in page(browser, tournament, "manage/regions")


def test_a_new_link_shuts_out_everybody_else_who_had_the_old_one(client, tournament):
    own_phone, pupil, seen = (
        with_control(tournament),
        with_control(tournament),
        tournament.organiser_token,
    )

    for _ in range(2):
        post(own_phone, tournament, "control/replace", replaced_before=0)

    tournament.refresh_from_db()
    assert tournament.tokens_replaced == 1
    assert [manages(each, tournament) for each in (client, own_phone, pupil)] == [True, True, False]
    assert "not this tournament" in post(pupil, tournament, "control", token=seen)
    assert not tournament.is_run_by(Identity(token_digest=credentials.digest(seen)))
    with_control(tournament)


def test_signing_in_on_a_guest_organisers_laptop_takes_nothing(client, tournament):
    pupil = player("Pupil")

    sign_in(client, "Pupil")
    assert "Move it to my account" in page(client, tournament)
    client.post("/accounts/logout/")

    assert (manages(client, tournament), manages(browser_of(pupil), tournament)) == (True, False)


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_guest_organisers_own_entry_goes_where_the_tournament_does(
    client, tournament, ada, is_moved
):
    post(client, tournament, "join", name="Teacher")
    code = start(tournament, "Bo")

    sign_in(client, "Ada")
    if is_moved:
        post(client, tournament, "hand-over")
    client.post("/accounts/logout/")

    for browser, has_it in ((client, not is_moved), (browser_of(ada), is_moved)):
        assert ("Go to your table" in page(browser, tournament)) == has_it
        assert ("Leave the match" in browser.get(f"/m/{code}").text) == has_it


def test_a_guest_organiser_may_move_it_to_an_account_and_a_second_device_may_not(
    client, tournament, ada
):
    assert "on the device that made" in post(
        with_control(tournament, browser_of(ada)), tournament, "hand-over"
    )
    teacher = player("Teacher")
    sign_in(client, "Teacher")

    post(client, tournament, "hand-over")
    client.post("/accounts/logout/")

    assert (manages(client, tournament), manages(browser_of(teacher), tournament)) == (False, True)


def test_unlisting_takes_its_matches_off_watch(client, tournament):
    post(client, tournament, "listing", listed="")
    enter(tournament, "Ada", "Bo")
    play_round(tournament)
    [table] = next_round(tournament)
    assert Client().get("/watch/").text.count(" table ") == 2

    post(client, tournament, "listing")
    play(table.code)

    assert " table " not in Client().get("/watch/").text
    assert tournament.code not in Client().get("/").text


def test_an_organiser_finds_a_tournament_afterwards(client, tournament):
    organising.finish(tournament.code)

    own, others = (browser.get("/t/").text for browser in (client, Client()))

    for route in ("manage", "projector", "results#downloads"):
        assert f'href="/t/{tournament.code}/{route}"' in own
    assert tournament.code not in others
    assert ["/t/#own" in each.get("/").text for each in (client, Client())] == [True, False]


def test_an_organiser_who_plays_reaches_manage_from_the_table(client, tournament):
    rival = phone_in(tournament, "Bo")
    code = start(tournament, browser_guest(client))

    link = f'href="/t/{tournament.code}/manage"'

    assert [link in each.get(f"/m/{code}").text for each in (client, rival)] == [True, False]
