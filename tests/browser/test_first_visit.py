"""A newcomer's first ten minutes, on the smallest phone."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    NETWORK_ERRORS,
    REVIEW_MS,
    assert_sound,
    bid,
    expect_round,
    press_by_keyboard,
    quick_play,
)

SMALL_PHONE = {"width": 375, "height": 553}
ON_ITS_SIDE = {"width": 667, "height": 331}
MOST_BYTES = 150_000


def stake_on(page):
    return int(page.locator(".stake").inner_text().split()[-1].replace("−", "-"))


def play_cricket(page, card_for):
    for number in range(1, 12):
        expect_round(page, number)
        hand = [int(each.input_value()) for each in page.locator("[name=card]").all()]
        stake = stake_on(page)
        wanted = card_for(max(1, min(11, stake + 3 if stake > 0 else stake + 4)))
        bid(page, min(hand, key=lambda card: abs(card - wanted)))


def test_a_stranger_learns_by_keyboard_and_goes_on_to_a_real_match(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/")
    learn = page.get_by_role("link", name="Learn in two minutes")
    play_now, code = page.get_by_role("button", name="Quick play"), page.get_by_label("Code")
    for size in (ON_ITS_SIDE, {"width": 320, "height": 568}, SMALL_PHONE):
        page.set_viewport_size(size)
        for first in (play_now, learn, code):
            expect(first).to_be_in_viewport(ratio=1)
    assert_sound(page)
    press_by_keyboard(learn)

    def play(card):
        waiting = page.get_by_role("button", name="Choose a card", disabled=True)
        for size in (ON_ITS_SIDE, {"width": 390, "height": 664}, SMALL_PHONE):
            page.set_viewport_size(size)
            for part in (page.locator(".tutor"), waiting):
                expect(part).to_be_in_viewport(ratio=1)
        page.get_by_role("radio", name=str(card), exact=True).press("Space")
        confirm = page.get_by_role("button", name=f"Bid {card}")
        with page.expect_navigation():
            press_by_keyboard(confirm)

    play(2)
    expect(page.get_by_text("bid higher than Firefly’s 4")).to_be_visible()
    assert_sound(page)
    press_by_keyboard(page.get_by_role("link", name="Try that round again"))
    for number, card in enumerate((5, 4, 11, 6, 1, 10, 2, 9, 3, 7, 8), 1):
        expect_round(page, number)
        if number == 4:
            assert_sound(page)
        play(card)
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    assert_sound(page)
    press_by_keyboard(page.get_by_role("button", name="Play a real match"))
    expect(page.get_by_role("timer")).to_be_visible()


def test_the_rules_lead_to_the_guide_and_through_it(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/rules/")
    page.get_by_role("link", name="How to play well").click()
    for number in range(1, 6):
        page.get_by_role("radio", name="11", exact=True).check()
        confirm = page.get_by_role("button", name="Bid 11")
        expect(confirm).to_be_in_viewport(ratio=1)
        confirm.click()
        expect(
            page.get_by_text("There is a better card." if number <= 2 else "Right!")
        ).to_be_visible()
        if number == 1:
            assert_sound(page)
        page.get_by_role("link", name="Next question" if number < 5 else "Play a match").click()
    expect(page.get_by_role("button", name="Quick play")).to_be_visible()


def test_a_loss_shows_the_costliest_bid_and_a_win_leads_to_the_next_bot(new_page):
    page = new_page(viewport=SMALL_PHONE)
    quick_play(page, "Cricket")
    play_cricket(page, lambda its_card: 12 - its_card)
    expect(page.get_by_text("A hint about Cricket")).to_be_visible()
    rematch = page.get_by_role("button", name="Rematch")
    place = rematch.bounding_box()
    expect(page.get_by_role("link", name="See why")).to_be_visible(timeout=REVIEW_MS)
    assert rematch.bounding_box() == place
    assert_sound(page)

    rematch.click()
    play_cricket(page, lambda its_card: its_card % 11 + 1)
    page.get_by_role("button", name="Next: Magpie").click()
    expect_round(page, 1)
    expect(page.locator(".seat__name").last).to_have_text("Magpie")
    page.goto("/")
    expect(page.get_by_role("link", name="Continue")).to_be_in_viewport()
    expect(page.get_by_role("radio", name="Magpie")).to_be_checked()
    expect(page.get_by_role("radio", name="Cricket (beaten)")).to_be_attached()
    assert_sound(page)


@pytest.mark.parametrize("path", ["/", "/learn/", "/m/{code}"])
def test_the_first_pages_are_light(new_page, api, path):
    host, page = api.create(bots=["random"]), new_page()
    answers = []
    page.on("response", lambda answer: answers.append(answer))
    page.goto(path.format(code=host.code), wait_until="networkidle")

    assert 10_000 < sum(len(gzip.compress(each.body())) for each in answers) < MOST_BYTES


def test_watch_stops_saying_live_while_the_network_is_gone(new_page):
    page = new_page(NETWORK_ERRORS)
    page.goto("/watch/")
    page.context.set_offline(True)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    expect(page.get_by_text("Live now")).to_be_hidden()

    page.context.set_offline(False)
    expect(page.get_by_text("Live now")).to_be_visible()
    expect(page.get_by_text("may be out of date")).to_be_hidden()
