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


def manages(browser, event):
    return browser.get(f"/t/{event.code}/manage").status_code == 200


def with_control(event, browser=None):
    browser = browser or Client()
    post(browser, event, "control", token=event.organiser_token)
    assert manages(browser, event)
    return browser


def test_control_of_a_second_device_ends_with_signing_out_or_giving_it_up(event, ada):
    signed_in, guest = with_control(event, browser_of(ada)), with_control(event)

    signed_in.post("/accounts/logout/")
    post(guest, event, "control/end")

    for browser in (signed_in, guest):
        assert not manages(browser, event)
        assert browser.get(f"/t/{event.code}/control.svg").status_code == 403
        assert "no longer an organiser" in page(browser, event, "manage/regions")


def test_a_new_link_shuts_out_everybody_else_who_had_the_old_one(client, event):
    own_phone, pupil, seen = with_control(event), with_control(event), event.organiser_token

    for _ in range(2):
        post(own_phone, event, "control/replace", replaced_before=0)

    event.refresh_from_db()
    assert event.tokens_replaced == 1
    assert [manages(each, event) for each in (client, own_phone, pupil)] == [True, True, False]
    assert "not this tournament" in post(pupil, event, "control", token=seen)
    assert not event.is_run_by(Identity(token_digest=credentials.digest(seen)))
    with_control(event)


def test_signing_in_on_a_guest_organisers_laptop_takes_nothing(client, event):
    pupil = player("Pupil")

    sign_in(client, "Pupil")
    assert "Move it to my account" in page(client, event)
    client.post("/accounts/logout/")

    assert (manages(client, event), manages(browser_of(pupil), event)) == (True, False)


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_guest_organisers_own_entry_goes_where_the_tournament_does(client, event, ada, is_moved):
    post(client, event, "join", name="Teacher")
    code = start(event, "Bo")

    sign_in(client, "Ada")
    if is_moved:
        post(client, event, "hand-over")
    client.post("/accounts/logout/")

    for browser, has_it in ((client, not is_moved), (browser_of(ada), is_moved)):
        assert ("Go to your table" in page(browser, event)) == has_it
        assert ("Leave the match" in browser.get(f"/m/{code}").text) == has_it


def test_a_guest_organiser_may_move_it_to_an_account_and_a_second_device_may_not(
    client, event, ada
):
    assert "on the device that made" in post(
        with_control(event, browser_of(ada)), event, "hand-over"
    )
    teacher = player("Teacher")
    sign_in(client, "Teacher")

    post(client, event, "hand-over")
    client.post("/accounts/logout/")

    assert (manages(client, event), manages(browser_of(teacher), event)) == (False, True)


def test_unlisting_takes_its_matches_off_watch(client, event):
    post(client, event, "listing", listed="")
    enter(event, "Ada", "Bo")
    play_round(event)
    [table] = next_round(event)
    assert Client().get("/watch/").text.count(" table ") == 2

    post(client, event, "listing")
    play(table.code)

    assert " table " not in Client().get("/watch/").text
    assert event.code not in Client().get("/").text


def test_an_organiser_finds_a_tournament_afterwards(client, event):
    organising.finish(event.code)

    own, others = (browser.get("/t/").text for browser in (client, Client()))

    for route in ("manage", "projector", "results#downloads"):
        assert f'href="/t/{event.code}/{route}"' in own
    assert event.code not in others
    assert ["/t/#own" in each.get("/").text for each in (client, Client())] == [True, False]


def test_an_organiser_who_plays_reaches_manage_from_the_table(client, event):
    rival = phone_in(event, "Bo")
    code = start(event, browser_guest(client))

    link = f'href="/t/{event.code}/manage"'

    assert [link in each.get(f"/m/{code}").text for each in (client, rival)] == [True, False]
