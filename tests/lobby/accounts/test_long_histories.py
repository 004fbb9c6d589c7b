"""Work on a long history is done a batch at a time. Here a batch is one match."""

import csv
import io
import json

import pytest
from django.test import Client
from django.utils import timezone

from bidder.models import Sale
from lobby import downloads
from lobby.accounts import history
from lobby.accounts.models import User
from matches import services
from matches.models import Agent, Event, Job, Seat
from matches.records import audit
from matches.records.snapshot import load
from matches.workers import jobs
from tests.support.accounts import (
    PASSWORD,
    agent_of,
    agent_with,
    browser_of,
    played,
    sign_in,
    sign_up,
    who,
)
from tests.support.tables import browser_guest


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("matches.services.accounts.MATCHES_PER_BATCH", 1)
    monkeypatch.setattr("bidder.history.SALES_PER_BATCH", 1)


def ended(*owners):
    code = played(*owners, rounds=0)
    services.abandon(code)
    return code


def finish_jobs():
    jobs.run_all()
    assert not Job.objects.exists()


def test_a_guest_s_tables_in_play_are_claimed_at_once_and_the_rest_follow(client, bea):
    guest = browser_guest(client)
    live = [played(guest, bea, rounds=0) for _ in range(2)]
    over = [ended(guest, bea) for _ in range(3)]

    sign_up(client, "Ada")

    claimed = Seat.objects.filter(user__username="Ada").values_list("match__code", flat=True)
    assert set(claimed.all()) == {*live, over[-1]}
    finish_jobs()
    assert set(claimed.all()) == {*live, *over}
    assert Event.objects.filter(type="seat_claimed").count() == 5


def test_a_claim_that_is_cut_short_is_finished_by_the_sweeper(client, ada, bea, monkeypatch):
    code = ended(browser_guest(client), bea)
    with monkeypatch.context() as crashing:
        crashing.setattr("matches.services.accounts.claim_guest_seats", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sign_in(client, "Ada")

    finish_jobs()

    assert load(code).seats[0].user == ada


def test_an_account_is_closed_at_once_and_the_rest_follows(ada, bea):
    robot = agent_of(ada, "Robot")
    key, elsewhere = robot.issue_key(), browser_of(ada)
    live = played(ada, bea, rounds=0)
    over = [ended(owner, bea) for owner in (ada, robot, ada)]
    sale = {"size": "small", "lots": [1], "bids": [2], "computer_bids": [1], "total": 1}
    for number in range(2):
        now = timezone.now()
        Sale.objects.create(player=ada, key=number, computer_total=0, finished_at=now, **sale)

    browser_of(ada).post("/accounts/delete/", {"password": PASSWORD})

    assert load(live).seats[0].is_forgotten
    assert not load(over[0]).seats[0].is_forgotten
    assert (who(elsewhere), agent_with(key)) == ("", None)
    assert not User.objects.filter(email="ada@example.org").exists()
    assert Client().get("/players/Ada/").status_code == 404
    assert Client().get("/players/Bea/").status_code == 200
    assert sign_up(Client(), "Ada").status_code == 302
    agent_of(bea, "Robot")

    finish_jobs()

    assert (User.objects.filter(pk=ada.pk).count(), Sale.objects.count()) == (0, 0)
    assert Agent.objects.get().owner == bea
    for code in (live, *over):
        assert [seat.name for seat in load(code).seats] == ["Former player", "Bea"]
        assert audit.differences(code) == []


@pytest.mark.parametrize(
    "path", ["/players/Ada/matches.csv", "/players/Ada/matches.json", "/accounts/data.json"]
)
def test_a_streamed_file_is_the_same_and_is_read_only_as_it_is_sent(
    ada, bea, path, monkeypatch, django_assert_max_num_queries
):
    codes = [played(ada, bea, rounds=1) for _ in range(8)]
    played(agent_of(ada, "Röbot"), bea, rounds=1)
    client = browser_of(ada)
    whole = client.get(path)
    monkeypatch.setattr(history, "ENTRIES_PER_BATCH", 1)
    monkeypatch.setattr(downloads, "CHUNK_LENGTH", 10)

    with django_assert_max_num_queries(7):
        streamed = client.get(path)
    text = streamed.getvalue().decode()

    assert (whole.streaming, streamed.streaming, text) == (False, True, whole.text)
    assert streamed["Content-Disposition"] == whole["Content-Disposition"]
    is_csv = path.endswith(".csv")
    rows = csv.DictReader(io.StringIO(text[1:])) if is_csv else json.loads(text)["matches"]
    assert [row["code"].lstrip("'") for row in rows] == codes[::-1]


def test_a_file_leaves_out_seats_that_are_forgotten_while_it_is_sent(ada, bea, monkeypatch):
    for _ in range(3):
        ended(ada, bea)
    monkeypatch.setattr(history, "ENTRIES_PER_BATCH", 1)
    monkeypatch.setattr(downloads, "CHUNK_LENGTH", 10)
    streamed = Client().get("/players/Ada/matches.json")

    services.forget_seats(ada.pk)

    assert len(json.loads(streamed.getvalue())["matches"]) < 3
