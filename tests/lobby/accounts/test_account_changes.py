"""What is done to an account shows wherever its seats do."""

import re

import pytest
from django.test import Client

from lobby.accounts.models import User
from matches import services
from matches.identity.cookies import tagged
from matches.migrations._name_keys import renew_keys
from matches.records import audit
from matches.records.snapshot import load
from tests.support.accounts import (
    agent_of,
    agent_with,
    browser_of,
    entrant,
    played,
    player,
    seat_at_table,
    sign_in,
    sign_up,
    who,
)
from tests.support.tables import browser_guest, guest, table

pytestmark = pytest.mark.django_db(transaction=True)


def names_at(code):
    return [seat.name for seat in load(code).seats]


def test_a_new_name_reaches_tables_and_histories(ada, bea):
    bot = agent_of(ada, "Abacus")
    finished, shared = played(ada, bea), played(ada, guest("Zed"))
    live = seat_at_table(bea, ada, bot)

    ada.username, bot.name = "Zed", "Slide rule"
    ada.save(), bot.save()

    assert names_at(finished) == ["Zed", "Bea"]
    assert names_at(shared) == ["Zed 2", "Zed"]
    assert names_at(live) == ["Bea", "Zed", "Slide rule"]
    assert finished in browser_of(bea).get("/players/Bea/?opponent=zed").text
    assert audit.differences(live) == []


def test_a_suspended_host_hands_over_and_a_suspended_player_is_not_waited_for(
    ada, bea, admin_client
):
    waiting, playing = seat_at_table(ada, bea, seats=3), seat_at_table(ada, bea)

    ada.is_active = False
    ada.save()

    assert (names_at(waiting), load(waiting).match.host) == (["Bea"], 0)
    assert services.place_bid(playing, entrant(bea).identity, 1, 5).match.round == 2
    sheet = admin_client.get(f"/admin/matches/match/{load(playing).match.pk}/change/").text
    assert "<b>suspended</b>" in sheet


def test_whoever_s_seat_goes_to_a_bot_is_told(client):
    code = table(browser_guest(client), guest())

    services.hand_to_bot(code, load(code).seats[0].pk)

    assert "handed your seat to a house bot" in client.get(f"/m/{code}").text


def test_a_repeated_sign_up_signs_in_and_keeps_the_guest_s_matches(client):
    code = table(browser_guest(client), guest())
    before = client.cookies.copy()
    sign_up(client, "Cy")
    client.cookies.clear()
    client.cookies.update(before)  # The reply was lost.

    assert sign_up(client, "Cy", password="another moon 48").status_code == 200
    assert sign_up(client, "Cy").status_code == 302
    assert (who(client), load(code).seats[0].user.username) == ("Cy", "Cy")


def test_a_repeated_request_shows_the_same_key_and_makes_no_other(ada):
    browser = browser_of(ada)

    def keys_shown(path, **fields):
        pages = [browser.post(path, fields).text for _ in range(2)]
        return {re.search(r'value="(lak_\w+)"', page)[1] for page in pages}

    [first] = keys_shown("/accounts/agents/", name="Abacus", request_key="one")
    agent = agent_with(first)
    [second] = keys_shown(f"/accounts/agents/{agent.pk}/keys/", request_key="two")

    assert (agent_with(second), agent.keys.count()) == (agent, 2)
    for _ in range(2):
        assert browser.post(f"/accounts/agents/{agent.pk}/delete/").status_code == 302


def test_revoking_after_the_sign_in_has_ended_asks_again(client, ada):
    key = agent_of(ada, "Abacus").issue_key()
    path = f"/accounts/keys/{ada.agents.get().keys.get().pk}/revoke/"

    to_sign_in = client.post(path).url
    fields = {"username": "Ada", "password": "paper moon 47"}
    assert ">Revoke</button>" in client.post(to_sign_in, fields, follow=True).text
    client.post(path)

    assert agent_with(key) is None


@pytest.mark.parametrize("name", ["Moth", " owl ", "Former\u3164 player", "Ada\u180b", "\u3164"])
def test_a_reserved_or_look_alike_name_is_refused(client, ada, name):
    assert sign_up(client, name).status_code == 200
    assert User.objects.count() == 1


def test_accounts_whose_names_have_come_to_count_as_alike_both_still_work(client, ada):
    twin = player("Twin")
    User.objects.filter(pk=twin.pk).update(username="Ada\u180b", name_key="ada\u180b")

    renew_keys(User.objects.all(), "username")
    User.objects.get(pk=twin.pk).save()

    for name in ("Ada\u180b", "Ada"):
        sign_in(client, name)
        assert who(client) == name


@pytest.mark.parametrize("name", ["guest", tagged("guest")], ids=["untagged", "copied"])
def test_browsers_that_hold_another_site_s_cookie_share_no_seat(name):
    first, second = Client(), Client()
    for client in (first, second):
        client.cookies.load({name: "1"})
    code = table(browser_guest(first), guest())

    assert "Your hand" in first.get(f"/m/{code}").text
    assert "Your hand" not in second.get(f"/m/{code}").text


def test_no_untagged_cookie_is_read(client, ada, settings):
    own = browser_of(ada)
    code = table(browser_guest(own), guest())
    session, guest_id = (own.cookies[tagged(name)].value for name in ("sessionid", "guest"))
    client.cookies.load({"sessionid": session, "guest": guest_id, "name": "Mallory"})

    page = client.get(f"/m/{code}").text

    assert (who(client), "Your hand" in page, "Mallory" in page) == ("", False, False)
