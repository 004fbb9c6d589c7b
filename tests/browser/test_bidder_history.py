import pytest
from playwright.sync_api import expect

from tests.browser.bidder_support import (
    QUICK,
    button,
    expect_record,
    new_accounts,
    open_bidder,
    part,
    place,
    set_up,
    sign_out,
    sign_up,
    wait_for_service_worker,
    win_a_sale,
)
from tests.support.browser import assert_sound
from tests.support.server import eventually

SAVING = "Save finished sales to my profile"
ALL_SAVED = "Nothing is waiting to be saved."
ONE_STAYS = "1 sale will stay on this device only."
NO_NETWORK = ["net::ERR_", "when fetching the script"]


@pytest.fixture(scope="module")
def accounts(server):
    """Unused accounts, made in one go. Each test takes its own."""
    return new_accounts(server, 8)


def open_as(account, page):
    account.sign_in(page)
    return open_bidder(page)


def expect_status(page, text):
    expect(part(page, "#as-account", "status")).to_contain_text(text)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def saved_count(page):
    return page.request.get("/bidder/sales/").text().count('class="saved-sale"')


def test_a_finished_sale_is_saved_and_can_be_stepped_through(new_page, accounts):
    page = open_as(accounts.pop(), new_page(**QUICK))
    win_a_sale(page)
    expect_status(page, ALL_SAVED)
    expect_record(page, "small", 1, 0, 5)

    page.get_by_role("link", name="Your saved sales").click()
    page.wait_for_url("**/sales/")
    assert_sound(page)
    page.get_by_role("link", name="Small · Classic · Won, 5 to 4").click()
    expect(page.locator("#coach")).to_be_visible()
    page.locator("#forward").click()
    expect(page.locator("#reveal b")).to_have_text(["0", "13"])
    expect(part(page, "#lot-detail", "heading")).to_have_text("Lot 2 of 5")
    expect(part(page, "#podium", "number")).to_have_text("Lot 2 of 5")
    assert_sound(page)

    button(page, "Try again from here").click()
    expect(page.locator("#practice")).to_be_visible()
    expect(part(page, "#podium", "number")).to_have_text("Lot 2 of 5")


def test_nothing_is_sent_while_the_switch_is_off(new_page, accounts):
    page = open_as(accounts.pop(), new_page(**QUICK))
    page.get_by_label(SAVING).uncheck()
    open_bidder(page)
    win_a_sale(page)
    page.get_by_label(SAVING).check()
    expect_status(page, ONE_STAYS)
    expect_record(page, "small", 1, 0, 5)
    assert saved_count(page) == 0


def test_sales_finished_offline_are_sent_once_each_though_an_answer_is_lost(new_page, accounts):
    page = open_as(accounts.pop(), new_page(expected=NO_NETWORK, **QUICK))
    page.context.set_offline(True)
    win_a_sale(page)
    win_a_sale(page)
    expect_status(page, "2 sales waiting")

    page.route("**/save/", lose_the_answer, times=1)
    page.context.set_offline(False)
    expect_status(page, "It will be sent again")
    assert saved_count(page) == 1
    open_bidder(page)
    expect_status(page, ALL_SAVED)
    expect_record(page, "small", 2, 0, 5)
    assert saved_count(page) == 2


def test_a_sale_whose_answer_was_lost_counts_once_in_every_tab(new_page, accounts):
    page = open_as(accounts.pop(), new_page(expected=NO_NETWORK, **QUICK))
    page.context.route("**/save/", lose_the_answer)
    win_a_sale(page)
    expect_status(page, "It will be sent again")
    for tab in (open_bidder(page.context.new_page()), page):
        expect(part(tab, "#as-account", "status")).to_have_text(ALL_SAVED)
        expect_record(tab, "small", 1, 0, 5)


def test_a_guests_play_reaches_the_new_account_even_on_the_offline_copy(new_page, new_server):
    own = new_server()
    own.start()
    page = open_bidder(new_page(expected=NO_NETWORK, base_url=own.url))
    wait_for_service_worker(page)
    win_a_sale(page)
    set_up(page, "won", sold=4)
    page.goto("/accounts/signup/")
    sign_up(page, "newcomer")
    page.wait_for_load_state("networkidle")

    own.stop()
    open_bidder(page)
    expect(page.locator("#offline-copy")).to_be_visible()
    expect_record(page, "small", 1, 0, 5)
    place(page, 0)
    expect_status(page, "1 sale waiting")

    own.start()
    open_bidder(page)
    expect_status(page, ONE_STAYS)
    expect_record(page, "small", 2, 0, 5)
    only_here = part(page, "#record-classic", "only-here")
    expect(only_here).to_have_text("These results are on this device only. Small: won 1, lost 0.")
    assert saved_count(page) == 1


def test_a_sale_that_waits_for_a_sign_in_leads_to_one(new_page, accounts):
    account = accounts.pop()
    page = open_as(account, new_page(expected=["403"], **QUICK))
    link = page.get_by_role("link", name="Sign in again")
    expect(link).to_be_hidden()
    page.context.clear_cookies(name=account.cookie_name)
    win_a_sale(page)

    link.click()
    page.wait_for_url("**/accounts/login/?next=/bidder/")

    expect_status(open_as(account, page), ALL_SAVED)
    assert saved_count(page) == 1


def test_a_waiting_sale_goes_only_to_the_account_that_played_it(new_page, accounts):
    first, second = accounts.pop(), accounts.pop()
    page = open_as(first, new_page(expected=NO_NETWORK, **QUICK))
    page.route("**/save/", lambda route: route.abort(), times=1)
    win_a_sale(page)
    expect_status(page, "It will be sent again")

    sign_out(page)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#as-guest")).to_be_visible()

    open_as(second, page)
    expect_record(page, "small", 0, 0, "–")
    assert saved_count(page) == 0

    open_as(first, page)
    expect_status(page, ALL_SAVED)
    assert saved_count(page) == 1


def test_the_page_reopens_offline_for_the_right_person_and_takes_new_releases(
    new_page, new_server, server, accounts, tmp_path
):
    # A server that can be stopped, on the shared one's database.
    own = new_server(**{name: server.env.get(name, "") for name in ("DATA_DIR", "DATABASE_URL")})
    own.start()
    account = accounts.pop()
    page = open_as(account, new_page(expected=NO_NETWORK, base_url=own.url))
    wait_for_service_worker(page)
    [first_release] = page.evaluate("caches.keys()")

    own.stop()
    open_bidder(page)
    assert account.name not in page.content()
    win_a_sale(page)
    expect(page.locator("#coach")).to_be_visible()
    expect_status(page, "1 sale waiting")

    (tmp_path / "next_release.py").write_text(
        "from config.settings import *\nSTATIC_URL = '/static/next/'\n"
    )
    own.env |= {"DJANGO_SETTINGS_MODULE": "next_release", "PYTHONPATH": str(tmp_path)}
    own.start()
    open_bidder(page)
    expect_status(page, ALL_SAVED)
    assert saved_count(page) == 1
    eventually(lambda: first_release not in page.evaluate("caches.keys()"))

    sign_out(page)
    own.stop()
    open_bidder(page)
    assert "/static/next/" in page.content()
    expect(page.locator("#as-guest")).to_be_visible()
    expect_record(page, "small", 0, 0, "–")


def test_the_offline_copy_follows_a_change_of_language(new_page, new_server):
    own = new_server()
    own.start()
    page = open_bidder(new_page(expected=NO_NETWORK, base_url=own.url))
    wait_for_service_worker(page)
    [english] = page.evaluate("caches.keys()")
    with page.expect_navigation():
        button(page, "Français").click()
    eventually(lambda: english not in page.evaluate("caches.keys()"))

    own.stop()
    open_bidder(page)
    expect(page.locator("#offline-copy")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    set_up(page, "won", sold=5)
    expect(page.locator("#review-rows tr")).to_have_count(5)
