import pytest
from django.test import Client

from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.services import entries, organising
from lobby.workshop.models import Version
from matches.models import Block, PlayerReport
from matches.records.snapshot import load
from tests.support.accounts import browser_of, player, who
from tests.support.reports import block, report
from tests.support.tables import browser_guest, guest, table

pytestmark = pytest.mark.django_db(transaction=True)

AFRESH = "/accounts/afresh/"


def test_the_next_guest_finds_nothing_of_the_last(client):
    client.post("/tables/new/", {"name": "Pupil", "seats": 2, "turn_ms": 45000})
    pupil = browser_guest(client, "Pupil")
    code = table(pupil, guest("Rude"))
    block(client, code, "Rude")
    report(client, code, "Rude")
    entries.join(organising.create(guest(), "Entered", organising.Options()).code, pupil)
    form = {"name": "Organised", "format": "swiss", "seats": 2, "turn_ms": 45000, "entry": "both"}
    client.post("/t/", form, follow=True)
    for author in (client, Client()):
        author.post("/bots/save", {"source": "# my secret plan", "tab": "tab", "edit": 1})
    traces = ["Pupil", code, "Entered", "Organised", "my secret plan"]

    def found():
        pages = "".join(client.get(path).text for path in ("/", "/t/", "/bots/"))
        return [trace for trace in traces if trace in pages]

    assert "afresh.js" not in client.get(AFRESH).text
    assert found() == traces

    assert "afresh.js" in client.post(AFRESH, follow=True).text

    assert found() == []
    assert "afresh.js" not in client.get(AFRESH).text
    assert client.get(f"/t/{Tournament.objects.last().code}/manage").status_code == 403
    assert (Version.objects.count(), Block.objects.count()) == (1, 0)
    assert PlayerReport.objects.get(status="open").guest_digest is None
    assert load(code).seats[0].has_left
    assert not Entrant.objects.get().is_present


def test_an_account_is_told_to_sign_out_and_loses_nothing():
    browser = browser_of(player("Ada"))
    block(browser, table(guest("Rude"), seats=2), "Rude")

    assert "Sign out to leave" in browser.post(AFRESH, follow=True).text
    assert (who(browser), Block.objects.count()) == ("Ada", 1)
