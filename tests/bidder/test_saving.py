from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bidder import history
from bidder.models import Sale
from tests.bidder.support import each, report

URL = "/bidder/save/"


@each("sales")
def test_a_sale_is_saved_with_the_totals_of_its_replay(client, ada, vector):
    response = client.post(URL, report(ada, vector["sale"], total=99))
    assert response.status_code == 201
    sale = ada.bidder_sales.get()
    assert (sale.bids, sale.outcome) == (vector["sale"]["bids"], vector["outcome"])
    assert (sale.total, sale.computer_total) == (
        vector["end"]["total"],
        vector["end"]["computerTotal"],
    )


def test_a_sale_sent_twice_is_kept_once(client, ada):
    sent = report(ada)
    first, second = client.post(URL, sent), client.post(URL, sent)
    assert (first.status_code, second.status_code) == (201, 200)
    assert second.json()["records"]["small"] == {"wins": 1, "losses": 0, "best": 5}


@each("impossible")
def test_an_impossible_sale_is_refused(client, ada, vector):
    response = client.post(URL, report(ada, vector["sale"]))
    assert response.status_code == 422
    error = response.json()["error"]
    assert vector["fault"] in error or "bids: Enter whole numbers from 0" in error
    assert not Sale.objects.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("key", "not a key"),
        ("size", "huge"),
        ("lots", ""),
        ("lots", "[" * 200),
        ("lots", "1 " * 100),
        ("bids", "9 0 5 6 0.5"),
        ("computer_bids", "8\0"),
        ("finished_at", "yesterday"),
    ],
    ids=lambda value: repr(value[:14]),
)
def test_a_malformed_field_is_named(client, ada, field, value):
    response = client.post(URL, report(ada, **{field: value}))
    assert response.status_code == 422
    assert response.json()["error"].startswith(f"{field}: ")


def test_an_oversized_report_is_refused(client, ada):
    assert client.post(URL, report(ada, padding="x" * 3000)).status_code == 413


def test_a_guest_cannot_save(client, bea):
    assert client.post(URL, report(bea)).status_code == 403


def test_a_sale_never_goes_to_another_account(client, ada, bea):
    assert client.post(URL, report(bea)).status_code == 409
    assert not Sale.objects.exists()


def test_saving_needs_the_csrf_token(ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    client.get("/bidder/")
    assert client.post(URL, report(ada)).status_code == 403
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.post(URL, report(ada), headers=token).status_code == 201


@pytest.mark.parametrize("clock", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"])
def test_a_wrong_clock_does_not_lose_the_sale(client, ada, clock):
    client.post(URL, report(ada, finished_at=clock))
    assert ada.date_joined <= Sale.objects.get().finished_at <= timezone.now()


def test_an_account_saves_only_so_many_sales_a_day(client, ada, monkeypatch):
    monkeypatch.setattr(history, "SALES_PER_DAY", 2)
    sent = [report(ada) for _ in range(3)]
    assert [client.post(URL, sale).status_code for sale in sent] == [201, 201, 429]
    assert client.post(URL, sent[0]).status_code == 200

    Sale.objects.update(saved_at=timezone.now() - timedelta(days=1))
    assert client.post(URL, sent[2]).status_code == 201
