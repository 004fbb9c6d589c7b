"""Puzzles and "Try again from here", from the keyboard of a small phone."""

from playwright.sync_api import expect

from tests.browser.bidder_support import new_accounts
from tests.support.browser import REVIEW_MS, assert_sound, expect_round, play_rounds, sit_at

SMALL_PHONE = {"width": 375, "height": 553}


def bid_by_keys(page):
    expect(page.get_by_role("button", name="Choose a card")).to_be_in_viewport(ratio=1)
    page.get_by_role("radio").first.press("Space")
    page.keyboard.press("Enter")


def follow(page, name):
    page.get_by_role("link", name=name).first.press("Enter")


def test_the_day_s_puzzles_lead_to_a_result_to_share(new_page, new_server):
    server = new_server(DJANGO_SETTINGS_MODULE="tests.browser.puzzle_day").start()
    page = new_page(viewport=SMALL_PHONE, base_url=server.url, timezone_id="Pacific/Auckland")
    page.goto("/puzzles/")
    expect(page.locator("form.hand")).to_have_attribute("action", "/puzzles/2026-12-27/1/bid")
    for number, cards in enumerate((3, 4, 4, 5, 6), 1):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Puzzle {number} of 5")
        if number == 1:
            assert_sound(page)
        bid_by_keys(page)
        expect(page.locator(".bar")).to_have_count(cards)
        if number == 1:
            assert_sound(page)
        onward = page.get_by_role("link", name="Next puzzle" if number < 5 else "See your result")
        expect(onward).to_be_in_viewport(ratio=1)
        onward.press("Enter")

    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    expect(page.get_by_text("27 Dec 2026", exact=True)).to_be_visible()
    assert_sound(page)

    follow(page, "More puzzles")
    expect(page.get_by_role("heading", name="More puzzles")).to_be_visible()
    bid_by_keys(page)
    expect(page.get_by_role("link", name="Next puzzle")).to_be_in_viewport(ratio=1)
    follow(page, "Past puzzles")
    expect(page.get_by_role("heading", name="Past puzzles")).to_be_visible()
    assert_sound(page)
    follow(page, "Fri 25")
    expect(page.get_by_text("25 Dec 2026")).to_be_visible()
    bid_by_keys(page)
    expect(page.locator(".answer")).to_be_visible()
    page.goto("/puzzles/2026-12-24/5")
    expect(page.get_by_role("link", name="Finish the puzzles of")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Choose a card")).to_be_in_viewport(ratio=1)
    assert_sound(page)


def test_a_player_reads_their_review_and_tries_again(new_page, server, api):
    page, rival = new_page(viewport=SMALL_PHONE), api.create()
    new_accounts(server, 1)[0].sign_in(page)
    sit_at(page, rival.code)
    # Three ties leave little to solve. The rival then outbids every card by one.
    for number, card in enumerate((1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 4), 1):
        expect_round(page, number)
        rival.move(number, card).ok()
        play_rounds(page, [number])

    follow(page, "Replay and review")
    expect(page.locator("#bid-11")).to_contain_text("Last card", timeout=REVIEW_MS)
    assert_sound(page)
    page.locator("#bid-10").press("Enter")
    follow(page, "Try again from here")
    for number in (10, 11):
        expect_round(page, number)
        if number == 11:
            assert_sound(page)
        bid_by_keys(page)
    expect(page.get_by_role("heading", name="The end")).to_be_visible()
    assert_sound(page)


def test_a_first_visit_by_a_dated_link_finds_that_the_day_has_come_in_the_east(
    new_page, new_server
):
    server = new_server(DJANGO_SETTINGS_MODULE="tests.browser.puzzle_day").start()
    east, west = (
        new_page(["404"], base_url=server.url, timezone_id=zone)
        for zone in ("Pacific/Auckland", "America/Los_Angeles")
    )

    for page in (east, west):
        page.goto("/puzzles/2026-12-27/2", wait_until="commit")

    expect(east.get_by_role("heading", level=1)).to_have_text("Puzzle 2 of 5")
    expect(west.get_by_role("heading", level=1)).to_have_text("Not yet")
