from playwright.sync_api import expect

from tests.bidder.support import GUESS
from tests.browser.bidder_support import (
    QUICK,
    button,
    expect_record,
    new_accounts,
    open_bidder,
    part,
    place,
    put_on_page,
    wait_for_service_worker,
)
from tests.support.browser import assert_sound

SMALL_PHONE = {"width": 320, "height": 568}


def test_a_large_sale_against_the_expert_is_played_offline_and_saved_apart(new_page, server):
    page = new_page()
    new_accounts(server, 1)[0].sign_in(page)
    wait_for_service_worker(open_bidder(page))
    page.context.set_offline(True)
    page.get_by_label("Opponent").select_option("expert")
    page.get_by_label("Sale", exact=True).select_option("large")
    for lot in range(1, 10):
        expect(part(page, "#podium", "number")).to_have_text(f"Lot {lot} of 9")
        page.get_by_role("slider").press("+")
        place(page, 0)
    expect(page.locator("#review-rows tr")).to_have_count(9)
    expect_record(page, "large", 0, 1, "–", against="expert")
    expect_record(page, "large", 0, 0, "–", against="classic")

    page.context.set_offline(False)
    expect(part(page, "#as-account", "status")).to_have_text("Nothing is waiting to be saved.")
    page.get_by_label("Opponent").select_option("classic")
    expect(part(page, "#podium", "number")).to_have_text("Lot 1 of 9")
    expect_record(page, "large", 0, 1, "–", against="expert")
    page.goto("/bidder/sales/")
    page.get_by_role("link", name="Large · Expert · Lost").click()
    expect(page.get_by_role("heading", name="The two mixes")).to_be_visible()


def test_the_coach_tells_a_lost_guess_and_its_hint_fits_a_small_phone(new_page):
    page = open_bidder(new_page(viewport=SMALL_PHONE, **QUICK))
    put_on_page(page, GUESS)
    page.get_by_role("button", name="Lot 4").click()
    expect(part(page, "#lot-detail", "bid-verdict")).to_contain_text("1 was no mistake")
    expect(part(page, "#lot-detail", "luck-verdict")).to_contain_text("You lost the guess")
    assert_sound(page)

    button(page, "Try again from here").click()
    button(page, "Hint").click()
    hint = part(page, "#bid-form", "hint")
    expect(hint).to_have_text("Mix your bids: 1 (50%), 2 (50%). Expected score: 50%.")
    for shown in (hint, button(page, "Place the bid")):
        expect(shown).to_be_in_viewport(ratio=1)
    assert_sound(page)

    put_on_page(page, GUESS | {"bids": [9], "computerBids": [0]})
    name = part(page, "#podium", "name").bounding_box()
    assert name["x"] + name["width"] <= page.locator("#computer .side-purse").bounding_box()["x"]
