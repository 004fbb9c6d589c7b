"""Downloading an account's data, and deleting the account."""

import pytest
from django.test import Client
from django.utils import timezone

from bidder.models import Sale
from lobby.accounts.models import User
from matches import services
from matches.models import AgentKey, Seat
from matches.records.snapshot import load
from tests.support.accounts import (
    PASSWORD,
    agent_of,
    agent_with,
    browser_of,
    played,
    seat_at_table,
    sign_up,
    who,
)
from tests.support.tables import account

PRIVATE_PAGES = ["", "password/", "email/", "data.json", "delete/", "agents/"]


def download(user):
    return browser_of(user).get("/accounts/data.json")


@pytest.mark.parametrize("page", PRIVATE_PAGES)
def test_account_pages_ask_a_guest_to_sign_in_and_are_never_cached(client, ada, page):
    assert client.get(f"/accounts/{page}").url == f"/accounts/login/?next=/accounts/{page}"
    assert "no-store" in browser_of(ada).get(f"/accounts/{page}")["Cache-Control"]


def test_the_download_has_the_account_its_matches_agents_and_sales(ada, bea):
    robot = agent_of(ada, "Robot")
    key = robot.issue_key()
    own, robots = played(ada, bea, listed=False), played(robot, bea)
    played(bea, bots=["house"])
    sale = {"size": "small", "lots": [1], "bids": [2], "computer_bids": [1], "total": 1}
    Sale.objects.create(player=ada, key=1, computer_total=0, finished_at=timezone.now(), **sale)

    response = download(ada)

    data = response.json()
    assert (data["account"]["email"], data["rating"]["matches"]) == ("ada@example.org", 1)
    [match], [agent] = data["matches"], data["agents"]
    assert match["code"] == own
    assert match["bids"] == [resolved.bids[0] for resolved in load(own).game.rounds]
    assert [each["code"] for each in agent["matches"]] == [robots]
    assert [each["ending"] for each in agent["keys"]] == [key[-4:]]
    assert [each["bids"] for each in data["bidder_sales"]] == [[2]]
    for secret in (ada.password, AgentKey.objects.get().digest):
        assert secret not in response.text


def test_no_file_changes_with_a_running_matchs_deck_or_sealed_bids(ada, bea):
    code = played(ada, bea, rounds=2)
    client = browser_of(ada)
    paths = ["/accounts/data.json", "/players/Ada/matches.json", "/players/Ada/matches.csv"]
    before = [client.get(path).text for path in paths]

    services.place_bid(code, account(bea).identity, 3, load(code).game.hands[1][0])
    match = load(code).match
    match.deck = ",".join(map(str, match.prizes[:3] + match.prizes[:2:-1]))
    match.salt = "another"
    match.save()

    assert [client.get(path).text for path in paths] == before


def test_the_download_keeps_back_the_sealed_bid_of_a_bot_that_took_over(ada, bea):
    code = played(ada, bea, rounds=2)
    snapshot = services.hand_to_bot(code, Seat.objects.get(user=ada).pk)
    services.place_bot_bid(code, 0, 3, snapshot.game.hands[0][0])
    assert len(download(ada).json()["matches"][0]["bids"]) == 2


def test_deleting_needs_the_password(ada):
    assert "not your password" in browser_of(ada).post("/accounts/delete/", {"password": "x"}).text
    assert User.objects.count() == 1


def by_its_owner(user, admin_client):
    client = browser_of(user)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert who(client) == ""


def on_its_admin_page(user, admin_client):
    admin_client.post(f"/admin/lobby/user/{user.pk}/delete/", {"post": "yes"})


def from_the_admins_list(user, admin_client):
    action = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
    admin_client.post("/admin/lobby/user/", action)


@pytest.mark.parametrize("delete", [by_its_owner, on_its_admin_page, from_the_admins_list])
def test_deleting_leaves_others_matches_whole_and_the_seats_anonymous(
    ada, bea, admin_client, delete, django_capture_on_commit_callbacks
):
    robot = agent_of(ada, "Robot")
    key = robot.issue_key()
    codes = [played(ada, bea), played(robot, bea, rounds=1)]
    rounds = [load(code).game.rounds for code in codes]
    waiting = seat_at_table(ada, bea, seats=3)
    elsewhere = browser_of(ada)

    with django_capture_on_commit_callbacks(execute=True):
        delete(ada, admin_client)

    for code, before in zip(codes, rounds, strict=True):
        after = load(code)
        assert [seat.name for seat in after.seats] == ["Former player", "Bea"]
        assert after.game.rounds == before
    assert [seat.name for seat in load(waiting).seats] == ["Bea"]
    assert (who(elsewhere), agent_with(key)) == ("", None)
    assert Client().get("/players/Ada/").status_code == 404
    for path in ("/players/Bea/", "/leaderboard/", f"/replay/{codes[0]}"):
        page = Client().get(path).text
        assert "Bea" in page
        assert ">Ada<" not in page
        assert ">Robot<" not in page

    namesake = Client()
    assert namesake.get(sign_up(namesake, "Ada").url).context["entries"] == []
