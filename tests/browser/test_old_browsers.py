"""Chromium, less what Safari 15 lacks. The linter holds the scripts and styles to the rest."""

import re

from playwright.sync_api import expect

from tests.browser.bidder_support import QUICK, new_accounts, open_bidder, part, win_a_sale
from tests.support.browser import expect_round, play_rounds, quick_play

FORGET = """
delete AbortSignal.timeout;
delete Array.prototype.toSorted;
delete HTMLFormElement.prototype.requestSubmit;
delete HTMLButtonElement.prototype.popoverTargetElement;
delete Navigator.prototype.storage;
delete Navigator.prototype.userActivation;
delete Navigator.prototype.wakeLock;
"""


def old(page):
    page.add_init_script(FORGET)
    return page


def test_bids_are_sent_and_sales_saved(new_page, server):
    page = old(new_page(**QUICK))
    quick_play(page)
    play_rounds(page, [1])
    expect_round(page, 2)

    new_accounts(server, 1)[0].sign_in(page)
    win_a_sale(open_bidder(page))

    expect(part(page, "#as-account", "status")).to_have_text("Nothing is waiting to be saved.")


def test_the_menu_opens_and_closes_without_popovers(new_page):
    def without_popovers(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(r' popover(target="[^"]+")?', "", answer.text()))

    page = old(new_page())
    page.route("**/rules/", without_popovers)
    page.goto("/rules/")
    link = page.get_by_role("navigation", name="Site").get_by_role("link", name="Bidder")
    expect(link).to_be_hidden()

    page.get_by_role("button", name="Menu").click()
    expect(link).to_be_in_viewport()
    page.mouse.click(5, 300)
    expect(link).to_be_hidden()
