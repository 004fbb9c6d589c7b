from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.accounts.models import User
from matches import services
from matches.models import Agent, Match, Seat
from tests.matches.admin.support import LIST, listed_codes, page_of
from tests.support.tables import account, guest, play_out, registered, table

pytestmark = pytest.mark.django_db


def test_a_table_is_found_by_its_code_however_typed_or_by_a_link(admin_client):
    code, _ = table(guest("甲"), seats=2), table(guest("乙"), seats=2)

    for typed in (f" {code.lower()} ", f"http://lantern.test/m/{code}?x", f"/replay/{code}/3"):
        assert listed_codes(admin_client, q=typed) == [code]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ольга Иванова", "ольга  ИВАН"),
        ("Straße", "STRASSE"),
        ("Iş\u0131k", "IŞIK"),
        ("Zoë", "ZOE\u0308"),
        ("100%_", "%_"),
    ],
)
def test_a_seat_is_found_by_part_of_its_name_in_any_script_and_case(admin_client, name, typed):
    code, _ = table(guest(name), guest(name)), table(guest(), seats=2)

    assert listed_codes(admin_client, q=typed) == [code]


def test_a_renamed_seat_is_still_found_by_its_account_or_agent(admin_client):
    user = User.objects.create_user("Ελένη")
    agent = Agent.objects.create(owner=user, name="Ёжик")
    own, agents = table(account(user), seats=2), table(registered(agent), seats=2)
    for seat in Seat.objects.all():
        services.rename_seat(seat.match.code, seat.pk, "Somebody")

    assert listed_codes(admin_client, q="ёЖ") == [agents]
    assert listed_codes(admin_client, q="ΕΛΈΝΗ") == [agents, own]
    assert f"/admin/lobby/user/{user.pk}/change/" in admin_client.get(page_of(own)).text
    assert f"/admin/matches/agent/{agent.pk}/change/" in admin_client.get(page_of(agents)).text


@time_machine.travel(datetime(2031, 3, 10, 12, tzinfo=UTC))
def test_tables_are_filtered_by_status_and_day(client, admin_user):
    client.force_login(admin_user)
    old, late, new = table(guest(), seats=2), table(guest(), seats=2), table(guest(), guest())
    Match.objects.filter(code=old).update(created_at=datetime(2031, 3, 3, 23, 59, tzinfo=UTC))
    Match.objects.filter(code=late).update(created_at=datetime(2031, 3, 9, 23, 59, tzinfo=UTC))

    assert listed_codes(client, day="today") == [new]
    assert listed_codes(client, day="yesterday") == [late]
    assert listed_codes(client, day="week") == [new, late]
    assert listed_codes(client, day="2031-03-03") == [old]
    assert listed_codes(client, day="month", status__exact="waiting") == [late, old]
    for impossible in ("2031-02-30", "9999-12-31"):
        assert client.get(LIST, {"day": impossible}).url == f"{LIST}?e=1"


def test_the_idle_column_sorts_the_most_idle_live_table_first(admin_client):
    host = guest()
    services.leave(over := table(host, seats=2), host.identity)
    lively, stuck, slow = table(guest(), guest()), table(guest(), guest()), table(guest(), seats=2)
    for day, code in enumerate([over, stuck, slow], 1):
        Match.objects.filter(code=code).update(changed_at=datetime(2020, 1, day, tzinfo=UTC))

    idle_column = admin_client.get(LIST).context["cl"].list_display.index("idle")

    assert listed_codes(admin_client, o=idle_column) == [stuck, slow, lively, over]


def test_the_lists_queries_do_not_grow_with_its_length(admin_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            listed_codes(admin_client, q="guest")
        return len(captured)

    table(guest(), guest())
    for_one = queries()
    for _ in range(4):
        table(guest(), guest(), seats=3)

    assert queries() == for_one


def test_a_tables_page_has_its_seats_moves_log_and_links(admin_client):
    players = guest("<i>Ada</i>"), guest("Bo")
    code = table(*players)
    play_out(code, *players)

    page = admin_client.get(page_of(code)).text

    assert "<i>Ada" not in page
    assert "&lt;i&gt;Ada" in page
    assert page.count('<th scope="row">') == page.count("Round resolved") == 11
    assert f'href="/m/{code}"' in page
    assert f'href="/replay/{code}"' in page


def test_a_table_that_everyone_left_and_one_that_never_was(admin_client):
    host = guest()
    services.leave(code := table(host, seats=2), host.identity)

    assert "Everyone has left." in admin_client.get(page_of(code)).text
    assert admin_client.get(f"{LIST}0/change/").status_code == 404
