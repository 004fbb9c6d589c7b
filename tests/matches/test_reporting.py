"""Reporting a name: it is hidden from the reporter everywhere, and from nobody else."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lobby.accounts import lifecycle
from lobby.accounts.exports import personal_data
from lobby.accounts.models import User
from matches import services
from matches.display.fragments import Pushes
from matches.identity.hidden_names import HiddenNames
from matches.identity.names import distinct_name, name_key
from matches.models import Agent, Block, PlayerReport
from matches.records.snapshot import load
from matches.refusals import DoorClosed
from matches.services.reports import REPORTS_A_DAY
from tests.lobby.accounts.test_nothing_is_left import tables_that_hold
from tests.support.accounts import agent_of, browser_of, played, player, seat_at_table, sign_up
from tests.support.reports import block, press, report
from tests.support.tables import account, browser_guest, guest, play_out, table

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_reported_account_and_agent_are_hidden_on_every_page_from_the_reporter_alone():
    ada, rude = player("Ada"), player("Rudeface")
    agent = agent_of(rude, "Rudebot")
    over, against_agent = played(ada, rude, winner=1), played(ada, agent)
    playing, waiting = played(ada, rude, rounds=2), seat_at_table(rude, seats=2)
    own_table = seat_at_table(ada, seats=2)
    rematch = services.rematch(over, account(ada))[0].match.code
    Agent.objects.update(accepts=1, online_until=timezone.now() + timedelta(hours=1))
    reader, other = browser_of(ada), browser_of(player("Bo"))
    versions = [load(code).version for code in (over, playing)]

    report(reader, playing, "Rudeface")
    press(reader, "/agents/Rudebot/report", "Report", "Rudebot")

    pages = [
        *(f"/m/{code}" for code in (over, against_agent, playing, waiting, rematch)),
        *(f"/m/{playing}/{part}" for part in ("regions", "report")),
        *(f"/m/{own_table}/agent-picker", f"/replay/{over}/", f"/replay/{over}/3?seat=1"),
        *("/", "/tables/open/", "/tables/person/", "/watch/", "/leaderboard/", "/players/Ada/"),
    ]
    for path in pages:
        assert "Rude" in other.get(path, follow=True).text, path
        assert "Rude" not in reader.get(path, follow=True).text, path
    assert "<bdi>Rude" not in reader.get("/players/Rudeface/").text
    assert "Rude" not in reader.get("/accounts/reports/").text
    assert "Hidden player wins" in reader.get(f"/m/{over}").text
    assert [load(code).version for code in (over, playing)] == versions


def test_a_push_hides_the_name_and_reads_nothing(client):
    ada, rude = browser_guest(client, "Ada"), guest("Rudeface")
    report(client, code := table(ada, rude), "Rudeface")
    own, theirs = Pushes("", ada.identity), Pushes("", rude.identity)
    own.hidden = HiddenNames.of(ada.identity)
    snapshot = play_out(code, ada, rude, winner=1, rounds=1)

    with CaptureQueriesContext(connection) as queries:
        pushed = own.render(snapshot)

    assert ("Rudeface" in pushed, "Hidden player" in pushed, len(queries)) == (False, True, 0)
    assert "Rudeface" in theirs.render(snapshot)


@pytest.mark.parametrize("name", ["Rude Face", "x" * 40])
def test_a_name_is_hidden_however_it_is_typed_or_numbered(name):
    hidden = HiddenNames(keys=frozenset([name_key(name)]))

    assert name.upper() in hidden
    assert distinct_name(name, [name]) in hidden
    assert "Rude" not in hidden
    assert "x 2" not in hidden


def test_neither_the_reader_nor_a_house_bot_is_hidden_with_a_namesake(client):
    ada = browser_guest(client, "Moth")
    report(client, table(guest("Moth"), ada), "Moth")

    shown = HiddenNames.of(ada.identity).at_table(load(table(ada, guest("Moth"), bots=["house"])))

    assert [seat.name for seat in shown.seats] == ["Moth", "Moth 2", "Hidden player"]


def test_a_host_can_remove_a_hidden_player_and_report_a_removed_one(client):
    code = table(browser_guest(client, "Host"), guest("Rude"), guest("Ruder"), seats=4)
    report(client, code, "Rude")

    for seat in load(code).seats[1:]:
        assert f'name="seat" value="{seat.pk}"' in client.get(f"/m/{code}").text
        client.post(f"/m/{code}/remove", {"seat": seat.pk})
    report(client, code, "Ruder")

    assert "Rude" not in client.get(f"/m/{code}/door/panel").text
    assert "Rude" not in Client().get(f"/m/{code}/report").text
    assert PlayerReport.objects.filter(match__code=code).count() == 2


def test_a_repeat_is_one_report_and_oneself_or_a_bot_is_none(client):
    code = table(browser_guest(client), guest("Rude"), bots=["house"])

    for seat in [*load(code).seats] * 2:
        client.post(f"/m/{code}/report", {"report": f"seat-{seat.pk}"})

    assert [each.name for each in PlayerReport.objects.all()] == ["Rude"]
    assert "no longer here" in client.post(f"/m/{code}/report", {"block": "\0"}, follow=True).text
    assert client.post("/accounts/reports/", {"unblock": "9" * 30}).status_code == 400
    assert "//evil" not in client.get(f"/m/{code}/report?next=//evil.test").text


def test_a_day_s_reports_are_limited_even_if_they_are_taken_back(client, time_machine):
    code = table(guest("Rude"), seats=2)
    for _ in range(REPORTS_A_DAY):
        report(client, code, "Rude")
        client.post("/accounts/reports/", {"take_back": PlayerReport.objects.last().pk})

    assert "10 reports a day" in report(client, code, "Rude")
    assert "Reported." in report(Client(), code, "Rude")
    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert "Reported." in report(client, code, "Rude")


def test_only_its_maker_undoes_a_report_or_a_block(client):
    report(client, code := table(guest("Rude"), seats=2), "Rude")
    block(client, code, "Hidden player")
    undo = {"take_back": PlayerReport.objects.get().pk, "unblock": Block.objects.get().pk}

    Client().post("/accounts/reports/", undo)
    assert (PlayerReport.objects.get().status, Block.objects.count()) == ("open", 1)

    client.post("/accounts/reports/", undo)
    assert (PlayerReport.objects.get().status, Block.objects.count()) == ("withdrawn", 0)
    assert "Rude" in client.get(f"/m/{code}").text


def test_they_join_an_account_and_its_download_and_go_with_either_account(client):
    rude = player("Rudeface")
    block(client, code := seat_at_table(rude, seats=2), "Rudeface")
    report(client, code, "Rudeface")
    sign_up(client, "Ada")
    ada = User.objects.get(username="Ada")

    assert "Rudeface" not in browser_of(ada).get(f"/m/{code}").text
    data = json.loads(b"".join(browser_of(ada).get("/accounts/data.json")))
    assert [each["name"] for each in (*data["reports"], *data["blocks"])] == ["Rudeface"] * 2
    assert [*personal_data(rude)["reports"], *personal_data(rude)["blocks"]] == []

    lifecycle.delete_account(ada)
    assert (Block.objects.count(), PlayerReport.objects.get().user) == (0, None)
    lifecycle.delete_account(rude)
    assert tables_that_hold("rudeface") == set()


def test_somebody_who_sat_down_and_left_can_still_be_reported_and_kept_out(client):
    code, pest = table(browser_guest(client, "Host"), seats=3), guest("Rude")
    for _ in range(2):
        services.join(code, pest)
        services.leave(code, pest.identity)
    assert client.get(f"/m/{code}/report").text.count("<bdi>Rude</bdi>") == 1
    assert "Rude" not in Client().get(f"/m/{code}/report").text

    block(client, code, "Rude")
    report(client, code, "Rude")

    assert PlayerReport.objects.get().match.code == code
    with pytest.raises(DoorClosed):
        services.join(code, pest)
