"""Who may sit down: the door, removals and blocks."""

import re

import pytest
from django.test import Client

from matches import services
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Block, Match, Removal
from matches.records.snapshot import load
from matches.refusals import DoorClosed, NobodyLeft
from matches.services import door, rematches
from tests.support.accounts import agent_of, browser_of, player, sign_up
from tests.support.reports import block, press
from tests.support.tables import account, browser_guest, guest, play_out, registered, table

pytestmark = pytest.mark.django_db(transaction=True)

HTMX = {"HX-Request": "true"}


def names(code):
    return [seat.name for seat in load(code).seats]


def join(client, code, name="Somebody else"):
    return client.post(f"/m/{code}/join", {"name": name}, headers=HTMX)


def program(proof):
    return SeatRequest(Identity(), "agent", "Script", token_proof=proof)


def removed(pest):
    """The host and the code of a table that the pest has been removed from."""
    host = guest("Host")
    code = table(host, pest, seats=3)
    services.remove_seat(code, host.identity, pest.name)
    return host, code


def test_a_table_for_friends_is_unlisted_unless_the_host_says_otherwise(client):
    box = re.search(r'<input type="checkbox" name="listed"[^>]*>', client.get("/").text)[0]

    assert "checked" not in box


@pytest.mark.parametrize(
    "disguise",
    [
        lambda client: None,
        lambda client: sign_up(client, "Reformed"),
        lambda client: client.post("/accounts/afresh/"),
        lambda client: (sign_up(client, "Reformed"), client.post("/accounts/logout/")),
        lambda client: (client.post("/accounts/afresh/"), client.post("/accounts/afresh/")),
    ],
    ids=["new name", "signs up", "starts afresh", "signs up and out", "starts afresh twice"],
)
def test_a_removed_guest_stays_out_and_a_classmate_at_their_address_does_not(client, disguise):
    _, code = removed(browser_guest(client, "Pest"))

    disguise(client)

    assert DoorClosed().message in join(client, code).text
    join(Client(), code, "Friend")
    assert names(code) == ["Host", "Friend"]


def test_a_removed_account_stays_out_on_any_device_signed_out_or_as_its_agent():
    user = player("Pest")
    _, code = removed(account(user))
    phone = browser_of(user)

    assert join(phone, code).status_code == 409
    phone.post("/accounts/logout/")
    assert join(phone, code).status_code == 409
    with pytest.raises(DoorClosed):
        services.join(code, registered(agent_of(user, "Pestbot")))
    assert names(code) == ["Host"]


def test_a_removed_agent_keeps_out_its_owner_and_their_other_agents():
    owner = player("Owner")
    agent = agent_of(owner, "Pestbot")
    _, code = removed(SeatRequest(Identity(agent_id=agent.pk), "agent", "Pestbot", "", "key"))

    for again in (registered(agent), registered(agent_of(owner, "Other")), account(owner)):
        with pytest.raises(DoorClosed):
            services.join(code, again)


def test_removing_an_unregistered_program_keeps_out_all_such_until_it_is_undone():
    host, code = removed(program("first"))

    with pytest.raises(DoorClosed):
        services.join(code, program("second"))
    services.join(code, guest("Friend"))
    door.let_back_in(code, host.identity, Removal.objects.get().pk)
    services.join(code, program("second"))

    assert names(code) == ["Host", "Friend", "Script"]


def test_removing_a_bot_keeps_nobody_out():
    host = guest()
    code = table(host, bots=["house"], seats=3)

    services.remove_seat(code, host.identity, "Moth")

    assert services.join(code, program("first"))[1].name == "Script"


def test_a_closed_door_takes_the_table_off_the_list_and_keeps_those_inside(client):
    friend = Client()
    code = table(browser_guest(client, "Host"), browser_guest(friend), seats=3)

    assert "is closed" in client.post(f"/m/{code}/door", {"closed": ""}, headers=HTMX).text
    assert not Match.objects.open_to_join().exists()
    assert [join(each, code).status_code for each in (friend, Client())] == [200, 409]
    assert friend.get(f"/m/{code}/door/panel").status_code == 204

    client.post(f"/m/{code}/door")
    assert join(Client(), code).status_code == 200


def test_a_block_looks_like_a_closed_door(client):
    pest = Client()
    host = browser_guest(client, "Host")
    block(client, table(host, browser_guest(pest, "Pest")), "Pest")
    other_host = guest("Host")
    blocked, closed = table(host, seats=2), table(other_host, seats=2)
    door.set_door(closed, other_host.identity, closed=True)

    def seen(code):
        pages = pest.get(f"/m/{code}").text, join(pest, code).text
        events = [event["type"] for event in load(code).log()["events"]]
        plain = re.sub(rf'{code}|value="\w{{64}}"|data-digest="\d+"', "", "".join(pages))
        return plain, events, code in pest.get("/").text

    assert seen(blocked) == seen(closed)
    assert names(blocked) == ["Host"]
    assert blocked in Client().get("/").text


@pytest.mark.parametrize("is_blocker_first", [True, False])
def test_play_a_person_passes_over_a_block_until_it_is_undone(client, is_blocker_first):
    pest = Client()
    block(client, table(browser_guest(client), browser_guest(pest, "Pest")), "Pest")
    first, second = (client, pest) if is_blocker_first else (pest, client)

    def seek(browser):
        return browser.post("/tables/person/", headers=HTMX).get("HX-Redirect")

    assert seek(first) is None
    assert "Somebody is waiting" not in second.get("/").text
    assert seek(second) is None
    client.post("/accounts/reports/", {"unblock": Block.objects.get().pk})
    assert seek(second) == seek(first) is not None


def test_a_block_follows_both_guests_into_their_accounts(client):
    pest = Client()
    block(client, table(browser_guest(client), browser_guest(pest, "Pest")), "Pest")
    sign_up(client, "Ada")
    sign_up(pest, "Reformed")
    made = Block.objects.get()

    with pytest.raises(DoorClosed):
        services.join(table(account(made.user), seats=2), account(made.their_user))
    assert "Reformed" not in client.get("/accounts/reports/").text


def test_nobody_is_offered_a_rematch_by_one_who_blocked_them(client):
    ada, pest = browser_guest(client), guest("Pest")
    play_out(code := table(ada, pest), ada, pest)
    block(client, code, "Pest")

    with pytest.raises(NobodyLeft, match="blocked"):
        services.rematch(code, ada)


def test_a_rematch_does_not_call_a_blocked_agent(client):
    agent = agent_of(player("Owner"), "Pestbot")
    players = browser_guest(client, "Ada"), guest("Bo"), registered(agent)
    play_out(code := table(*players), *players)
    type(agent).objects.update(accepts=1, online_until="2999-01-01T00:00Z")
    press(client, "/agents/Pestbot/report", "Block", "Pestbot")

    again = services.rematch(code, players[0])[0].match.code
    services.rematch(code, players[1])
    rematches.start_without_the_rest(again, players[0].identity)

    assert names(again) == ["Ada", "Bo"]
