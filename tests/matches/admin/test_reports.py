"""The queue of reports, and what one action does."""

import pytest
from django.test import Client

from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Leaver, Match, PlayerReport, Seat
from matches.records.snapshot import load
from matches.refusals import Suspended
from tests.matches.admin.support import page_of, staff, told
from tests.support.accounts import agent_of, browser_of, played, player, seat_at_table, sign_up
from tests.support.reports import press, report
from tests.support.tables import browser_guest, guest, table
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)

QUEUE = "/admin/matches/playerreport/"


def decide(client, action, status="open"):
    chosen = [PlayerReport.objects.first().pk]
    return client.post(f"{QUEUE}?status={status}", {"action": action, "_selected_action": chosen})


def statuses():
    return list(PlayerReport.objects.values_list("status", flat=True))


@pytest.fixture
def moderator():
    return staff("change_playerreport")


def test_the_queue_has_the_name_and_the_match_and_never_the_reporter(moderator):
    report(browser_of(player("Telltale")), code := table(guest("<i>Rude"), seats=2), "<i>Rude")

    queue = moderator.get(QUEUE).text
    own_page = moderator.get(f"{QUEUE}{PlayerReport.objects.get().pk}/change/").text

    assert "&lt;i&gt;Rude" in queue
    assert page_of(code) in queue
    assert "Telltale" not in queue + own_page
    assert moderator.get(QUEUE, {"user__username": "Telltale"}).status_code == 400
    decide(moderator, "dismiss")
    assert "Rude" not in moderator.get(QUEUE).text
    assert load(code).seats[0].name == "<i>Rude"


def test_a_replaced_name_is_not_offered_again_nor_listed_among_those_who_left(moderator):
    host, rude = Client(), Client()
    code = table(browser_guest(host), seats=3)
    rude.post(f"/m/{code}/join", {"name": "Rude"})
    rude.post(f"/m/{code}/leave")
    report(host, code, "Rude")

    decide(moderator, "rename")

    assert list(Leaver.objects.filter(name="Rude")) == [] != list(Leaver.objects.all())
    rude.post(f"/m/{code}/join")
    assert load(code).seats[1].name != "Rude"


def test_a_name_reported_with_a_number_also_goes_where_it_had_none(moderator):
    rude = guest("Rude")
    reported, other = table(guest("Rude"), rude), table(rude, guest())
    report(Client(), reported, "Rude 2")

    decide(moderator, "rename")

    innocent, renamed = load(reported).seats
    assert innocent.name == "Rude"
    assert load(other).seats[0].name == renamed.name != "Rude 2"


@pytest.mark.parametrize("kind", ["guest", "account", "agent"])
def test_renaming_reaches_all_their_matches_and_closes_every_report_of_it(moderator, kind):
    owner = player("Rude" if kind == "account" else "Owner")
    rude = {"guest": guest("Rude"), "account": owner, "agent": agent_of(owner, "Rude")}[kind]
    codes = played(rude, guest()), played(rude, guest(), rounds=1)
    innocent = table(guest("Rude"), seats=2)
    for code in codes:
        report(Client(), code, "Rude")

    answer = decide(moderator, "rename")

    (new,) = {load(code).seats[0].name for code in codes}
    assert told(answer) == [f"Rude is now {new}."]
    assert Seat.objects.get(name="Rude").match.code == innocent
    assert statuses() == ["renamed"] * 2
    if kind != "guest":
        rude.refresh_from_db()
        assert str(rude) == new


def test_renaming_reaches_a_long_name_that_was_cut_for_its_number(moderator):
    rude = guest("Rude" * 10)
    second_of_that_name = played(guest(rude.name), rude)
    assert load(second_of_that_name).seats[1].name == "Rude" * 9 + "Ru 2"
    report(Client(), reported := played(rude, guest()), rude.name)

    decide(moderator, "rename")

    names = [seat.name for seat in load(second_of_that_name).seats]
    assert names == [rude.name, load(reported).seats[0].name]


def test_suspending_an_agent_suspends_its_owner(moderator):
    owner = player("Owner")
    code = played(agent_of(owner, "Rude"), guest(), rounds=1)
    report(Client(), code, "Rude")

    decide(moderator, "suspend")

    owner.refresh_from_db()
    seat = load(code).seats[0]
    assert (owner.is_active, seat.has_left, seat.name == "Rude") == (False, True, False)


def test_a_suspended_guest_takes_no_seat_until_the_report_is_dismissed(moderator, client):
    report(Client(), code := table(guest(), browser_guest(client, "Rude"), seats=3), "Rude")

    decide(moderator, "suspend")

    assert len(load(code).seats) == 1
    assert Suspended().message in client.post("/tables/quick/", {"opponents": 1}).text
    assert Match.objects.count() == 1
    decide(moderator, "dismiss", status="suspended")
    assert client.post("/tables/quick/", {"opponents": 1}).status_code == 302


def test_an_unregistered_program_is_sent_away_and_the_admin_told_what_that_is_worth(moderator):
    program = SeatRequest(Identity(), "agent", "Rude", token_proof="proof")
    report(Client(), code := table(guest(), program, seats=3), "Rude")

    assert "cannot be kept from coming back" in told(decide(moderator, "suspend"))[0]
    assert len(load(code).seats) == 1


def test_staff_are_not_suspended_from_the_queue_nor_anybody_by_a_reader(moderator):
    boss = player("Boss", is_staff=True)
    report(Client(), seat_at_table(boss, seats=2), "Boss")

    decide(moderator, "suspend")
    decide(staff("view_playerreport"), "dismiss")

    boss.refresh_from_db()
    assert (boss.is_active, statuses()) == (True, ["open"])


def test_starting_afresh_does_not_end_a_suspension(moderator, client):
    code = table(guest("Host"), browser_guest(client, "Rude"), seats=3)
    report(Client(), code, "Rude")
    decide(moderator, "suspend")

    client.post("/accounts/afresh/", follow=True)
    assert "suspended guest play" in client.post(f"/m/{code}/join", follow=True).text
    decide(moderator, "dismiss", "suspended")
    client.post(f"/m/{code}/join")
    assert len(load(code).seats) == 2


def test_a_renamed_account_is_told_its_name_for_the_right_password(moderator):
    sign_up(Client(), "Rude")
    press(Client(), "/players/Rude/report", "Report", "Rude")
    decide(moderator, "rename")
    new = PlayerReport.objects.get().their_user.username

    for password in (PASSWORD, "a wrong guess"):
        answer = Client().post("/accounts/login/", {"username": "rude", "password": password})
        assert (f"Sign in as {new}." in answer.text) == (password == PASSWORD)
