import json

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from bidder import views
from bidder.history import sales_of
from bidder.models import Sale
from tests.bidder.support import SALES, saved_sale


def test_the_record_files_a_draw_under_losses_and_takes_its_best_from_wins(ada):
    for name in ("won", "won", "every lot tied", "overpaid"):
        saved_sale(ada, name)
    assert ada.bidder_sales.records() == {
        "small": {"wins": 2, "losses": 1, "best": 5},
        "medium": {"wins": 0, "losses": 1, "best": None},
        "large": {"wins": 0, "losses": 0, "best": None},
    }


@pytest.mark.parametrize("url", ["/bidder/sales/", "/bidder/summary/"])
def test_a_guest_is_asked_to_sign_in(client, db, url):
    assert client.get(url).url == f"/accounts/login/?next={url}"


def test_a_player_sees_only_their_own_sales(client, ada, bea):
    own, other = saved_sale(ada), saved_sale(bea, "overpaid")
    response = client.get("/bidder/sales/")
    assertContains(response, own.get_absolute_url())
    assertNotContains(response, other.get_absolute_url())
    assertContains(client.get(own.get_absolute_url()), "Small · Classic · Won, 5 to 4")
    assert client.get(other.get_absolute_url()).status_code == 404


def test_sales_come_newest_first_in_pages(client, ada, monkeypatch):
    monkeypatch.setattr(views, "SALES_PER_PAGE", 2)
    oldest, middle, newest = (saved_sale(ada) for _ in range(3))
    response = client.get("/bidder/sales/?page=nonsense")
    assert list(response.context["page"]) == [newest, middle]
    assertContains(response, 'href="?page=2#sales"')
    assert list(client.get("/bidder/sales/?page=2").context["page"]) == [oldest]


def test_the_summary_is_a_fragment_of_the_players_own_record(client, ada, bea):
    saved_sale(ada)
    saved_sale(bea)
    response = client.get("/bidder/summary/")
    assertContains(response, 'data-part="wins">1<')
    assertNotContains(response, "<html")


def test_the_export_holds_a_players_own_sales_as_json(ada, bea):
    saved_sale(ada)
    saved_sale(bea)
    [exported] = json.loads(json.dumps(list(sales_of(ada))))
    assert (exported["computer_bids"], exported["outcome"]) == (SALES["won"]["computerBids"], "won")


def test_sales_go_with_their_account(ada):
    saved_sale(ada)
    ada.delete()
    assert not Sale.objects.exists()


def test_the_admin_shows_sales_but_cannot_write_them(client, ada, admin_user):
    client.force_login(admin_user)
    change = f"/admin/bidder/sale/{saved_sale(ada).pk}/change/"
    assertContains(client.get("/admin/bidder/sale/?q=ada"), change)
    assertContains(client.get(change), "[9, 0, 5, 6, 0]")
    assert client.post(change, {"total": 40}).status_code == 403
    assert client.get("/admin/bidder/sale/add/").status_code == 403
