import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Api, play_rounds
from tests.support.browser import REVIEW_MS, assert_sound
from tests.support.server import eventually


@pytest.fixture(scope="module")
def code(server):
    """A finished match of four, one of them with the widest of names."""
    api = Api(server.url)
    host = api.create(seats=4, name="W" * 20)
    play_rounds([host, *(api.join(host.code) for _ in range(3))])
    return host.code


def expect_slide(page, number):
    expect(page.locator("#slide .reveal__round")).to_have_text(f"Round {number}")
    expect(page).to_have_url(re.compile(f"/{number}$"))


def test_the_estimates_fill_in_without_disturbing_the_reader(new_page, code):
    page = new_page()
    page.route("**/estimates?*", lambda route: route.fulfill(status=204))
    page.goto(f"/replay/{code}")
    expect(page.get_by_role("link", name="Next round")).to_be_in_viewport(ratio=1)
    page.get_by_text("Read the review").click()
    page.get_by_role("navigation", name="Whose review").get_by_role("link").nth(2).click()
    third_round = page.locator("#bid-3")
    third_round.click()
    third_round.focus()
    page.unroute_all(behavior="wait")

    expect(page.locator(".lesson:visible .bar")).to_have_count(9, timeout=REVIEW_MS)
    expect(third_round).to_be_focused()
    expect(page).to_have_url(re.compile(r"/3\?seat=2$"))
    page.get_by_text("Charts").click()
    expect(page.get_by_role("img", name="chance after each round")).to_be_visible()
    assert_sound(page)


def test_a_spectator_is_told_nothing_and_asks_for_nothing_until_they_open_the_review(new_page, api):
    seats = api.table()
    play_rounds(seats)
    page, asked = new_page(), []
    page.on("request", lambda request: "/estimates" in request.url and asked.append(request))
    page.clock.install()
    page.goto(f"/replay/{seats[0].code}/8")
    page.clock.run_for(3_000)
    expect(page.locator(".lesson:visible")).to_have_count(0)
    assert asked == []

    page.get_by_text("Read the review").click()
    expect(page.locator(".lesson:visible .lesson__verdict")).to_be_visible(timeout=REVIEW_MS)
    page.get_by_text("Read the review").click()
    assert "chance" not in page.locator("main").inner_text()


def test_buttons_keys_scrubber_and_autoplay_step_through_the_match(new_page, code):
    page = new_page()
    page.clock.install()
    page.goto(f"/replay/{code}/5")
    for name, number in [("Previous round", 4), ("Last round", 11), ("First round", 1)]:
        page.get_by_role("link", name=name).click()
        expect_slide(page, number)
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect_slide(page, 3)
    expect(page.locator("#announcer")).to_contain_text("Round 3")
    page.get_by_text("Read the review").click()
    page.locator("#bid-7").click()
    page.keyboard.press("ArrowRight")
    expect_slide(page, 8)

    page.get_by_role("button", name="Play").click()
    page.clock.run_for(20_000)
    expect_slide(page, 11)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#slide")).to_contain_text("Winner")


def test_right_to_left_the_next_round_is_on_the_left(new_page, code):
    page = new_page(locale="ar")
    page.goto(f"/replay/{code}/5")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("/6$"))
    assert page.locator("#next").bounding_box()["x"] < page.locator("#back").bounding_box()["x"]


def test_back_and_forward_keep_the_address_and_the_round_together(new_page, code):
    page = new_page()
    page.goto(f"/replay/{code}/7")
    page.get_by_text("Read the review").click()
    page.locator("#bid-4").click()
    expect_slide(page, 4)
    page.go_back()
    expect_slide(page, 7)
    expect(page.locator(".lesson:visible")).to_have_attribute("data-lesson", "7")
    page.go_forward()
    expect_slide(page, 4)


def test_it_all_works_without_javascript(new_page, api, code):
    page = new_page(java_script_enabled=False)
    page.goto(f"/replay/{code}")
    expect(page.get_by_role("slider")).to_be_hidden()
    eventually(lambda: "Turning point" in api.get(f"/replay/{code}").body, REVIEW_MS / 1000)
    page.get_by_role("link", name="Next round").click()
    expect_slide(page, 2)
    page.get_by_text("Read the review").click()
    expect(page.locator(".lesson:visible .bar")).to_have_count(10)


def test_the_watch_page_picks_up_a_new_match_and_leads_to_it(new_page, api, code):
    page = new_page()
    page.clock.install()
    page.goto("/watch/")
    assert_sound(page)
    live = api.table()[0].code
    page.clock.run_for(3_000)
    page.get_by_role("link", name=f"Watch table {live}").click()
    expect(page.get_by_text("You are watching")).to_be_visible()
