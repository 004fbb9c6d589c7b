import pytest
from pytest_django.asserts import assertContains, assertNotContains

from bidder.history import sales_of
from tests.bidder.support import GUESS, report, saved_sale

URL = "/bidder/save/"
NO_RECORD = {"wins": 0, "losses": 0, "best": None}


def test_a_report_that_names_no_opponent_is_classic(client, ada):
    assert client.post(URL, report(ada)).status_code == 201
    assert ada.bidder_sales.get().opponent == "classic"


def test_each_opponent_has_its_own_record(client, ada):
    saved_sale(ada)
    answer = client.post(URL, report(ada, GUESS, opponent="expert")).json()
    assert answer["records"]["small"] == NO_RECORD | {"losses": 1}
    account = client.get("/bidder/").context["account"]
    assert account["expertRecords"] == answer["records"]
    assert account["records"]["small"] == {"wins": 1, "losses": 0, "best": 5}
    assert [sale["opponent"] for sale in sales_of(ada)] == ["expert", "classic"]
    for url in ("/bidder/summary/", "/bidder/sales/"):
        assertContains(client.get(url), "<caption", count=2)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"opponent": "classic"}, "Lot 1: the computer cannot have bid 0."),
        ({"opponent": "expert", "computer_bids": "0 0 17 1 4"}, "Lot 5: the computer cannot"),
        ({"opponent": "novice"}, "opponent: "),
    ],
)
def test_only_the_expert_may_bid_anything_that_it_can_afford(client, ada, changes, fault):
    response = client.post(URL, report(ada, GUESS, **changes))
    assert response.status_code == 422
    assert response.json()["error"].startswith(fault)


@pytest.mark.parametrize("url", ["/bidder/summary/", "/bidder/sales/"])
def test_there_is_no_table_before_the_first_sale(client, ada, url):
    assertNotContains(client.get(url), "<table")
