"""After a deletion, no table or file holds the account's names or addresses."""

import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from lobby.accounts import lockout
from lobby.tournaments import overview
from lobby.tournaments.services import entries, organising, rounds
from matches import services
from matches.models import Seat
from matches.runtime.database import IS_SQLITE
from matches.workers import jobs, steps
from tests.bidder.support import saved_sale
from tests.lobby.accounts.test_own_data import by_its_owner, from_the_admins_list, on_its_admin_page
from tests.matches.admin.support import press
from tests.support.accounts import (
    agent_of,
    browser_of,
    entrant,
    play_out,
    played,
    player,
    seat_at_table,
    sign_in,
)
from tests.support.tables import browser_guest, guest

pytestmark = pytest.mark.django_db(transaction=True)

ADDRESS = "192.0.2.77"
# Each of the names that the account and its agents have had, and its e-mail address, holds this.
TRACE = "quill"


def tables_that_hold(text):
    with connection.cursor() as cursor:

        def holds(table):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            return text in str(cursor.fetchall()).casefold()

        return set(filter(holds, connection.introspection.table_names()))


def files_that_hold(text):
    """Read by another process, since closing a file here would drop this one's locks on it."""
    database = Path(connection.settings_dict["NAME"])
    search = ["grep", "-il", text, *database.parent.glob(f"{database.name}*")]
    return subprocess.run(search, capture_output=True, text=True).stdout.splitlines()


def leave_traces(user, admin_client):
    rival, browser = player("Bea"), Client()
    played(browser_guest(browser, "Quill the guest"), rival)
    sign_in(browser, user.username)
    kept, deleted = agent_of(user, "Quillbot"), agent_of(user, "Quillbot the first")
    for agent in (kept, deleted):
        agent.issue_key()
        played(agent, rival)

    tournament = organising.create(guest(), "Friday", organising.Options(rounds=1))
    everybody = [user, kept, deleted, rival]
    entered = [entries.join(tournament.code, entrant(each)) for each in everybody]
    rounds.start_round(tournament.code, 1)
    for table in overview.load(tournament.code).tables:
        play_out(table.code, *everybody)

    services.rematch(played(user, rival), entrant(user))
    seat_at_table(rival, user, seats=3)
    handed = played(user, rival, rounds=2)
    seat = Seat.objects.get(match__code=handed, user=user)
    press(admin_client, handed, "hand-over", seat_id=seat.pk, strategy="house")
    assert Seat.objects.get(pk=seat.pk).is_bot
    saved_sale(user)
    browser.post("/tables/person/")

    for agent in (kept, deleted):
        admin_client.post(f"/admin/matches/agent/{agent.pk}/change/", {"name": f"{agent} II"})
    for entry in entered[:3]:
        url = f"/admin/tournaments/entrant/{entry.pk}/change/"
        admin_client.post(url, {"name": f"Quill {entry.pk}"})
    admin_client.post(f"/admin/lobby/user/{user.pk}/reset-link/")
    browser_of(user).post(f"/accounts/agents/{deleted.pk}/delete/")
    assert list(user.agents.all()) == [kept]
    for client in (browser, Client()):
        client.post("/accounts/logout/")
        sign_in(client, user.username, "wrong", REMOTE_ADDR=ADDRESS)


@pytest.mark.parametrize("delete", [by_its_owner, on_its_admin_page, from_the_admins_list])
def test_nothing_holds_a_deleted_account_s_names_or_addresses(
    admin_client, delete, monkeypatch, time_machine
):
    monkeypatch.setattr("matches.services.accounts.MATCHES_PER_BATCH", 2)
    steps.run_due()  # so that they are next due within a minute, whichever test ran them last
    user = player("Quillon", email="quillon@example.org")
    leave_traces(user, admin_client)
    assert {"matches_seat", "tournaments_entrant", "django_admin_log"} < tables_that_hold(TRACE)
    assert tables_that_hold(ADDRESS) == {"axes_accessattempt"}
    if IS_SQLITE:
        assert files_that_hold(TRACE)

    delete(user, admin_client)
    jobs.run_all()

    assert tables_that_hold(TRACE) == tables_that_hold(ADDRESS) == set()
    if IS_SQLITE:
        time_machine.move_to(timezone.now() + timedelta(minutes=1))
        steps.run_due()
        assert files_that_hold(TRACE) == files_that_hold(ADDRESS) == []


def test_a_lockout_holds_nothing_that_was_typed_and_goes_when_it_ends(client, time_machine):
    sign_in(client, "my quill password", "quill", REMOTE_ADDR=ADDRESS)
    assert (tables_that_hold(TRACE), len(tables_that_hold(ADDRESS))) == (set(), 1)

    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    lockout.clear_expired()

    assert tables_that_hold(ADDRESS) == set()
