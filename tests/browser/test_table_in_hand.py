"""The table on a phone: what fits, what stays put, and what calls a player who has looked away."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    NETWORK_ERRORS,
    assert_sound,
    bid,
    expect_round,
    quick_play,
    sit_at,
)

NARROWEST = {"width": 320, "height": 568}

# A headless browser has no speaker, motor or screen, so what it is asked for is noted.
NOTE_ALERTS = """
  window.asked = [];
  navigator.vibrate = () => asked.push("buzz");
  OscillatorNode.prototype.start = () => asked.push("note");
  OscillatorNode.prototype.stop = () => {};
  navigator.wakeLock.request = async () => {
    window.isAwake = true;
    return { release: () => (isAwake = false) };
  };
"""
ALERT = ["buzz", "note", "note"]


def boxes_of(page, selector):
    """Read in one step, so that no push can replace the elements halfway."""
    return page.evaluate(
        "s => [...document.querySelectorAll(s)].map((e) => e.getBoundingClientRect().toJSON())",
        selector,
    )


def assert_uncut(page, selector):
    overflows = """s => [...document.querySelectorAll(s)]
      .map((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)"""
    assert set(page.evaluate(overflows, selector)) == {False}, selector


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_table_fits_every_phone_and_no_card_moves(new_page, api, seats):
    page, agents = new_page(), [api.create(seats=seats, name="W" * 40)]
    agents += [api.join(agents[0].code, name="M" * 40) for _ in range(seats - 2)]
    sit_at(page, agents[0].code)
    for agent, card in zip(agents, (11, 1, 1), strict=False):
        agent.move(1, card).ok()

    row, last_seat = boxes_of(page, ".seats, .seat:last-child")
    assert last_seat["right"] == pytest.approx(row["right"], abs=1)
    places = {}
    for number in (1, 2):
        expect_round(page, number)
        assert_sound(page)
        for width, height in [(375, 553), (320, 568), (568, 320), (667, 331), (360, 640)]:
            page.set_viewport_size({"width": width, "height": height})
            boxes = boxes_of(page, ".hand .card, .hand button")
            assert len(boxes) == 13 - number
            for box in boxes:
                assert min(box["width"], box["height"]) >= 44
                assert (box["bottom"] <= height, box["right"] <= width) == (True, True)
            assert boxes[-10:] == places.setdefault(width, boxes[-10:])
        bid(page, number)


def test_no_word_is_cut_or_covered(new_page, api):
    host, page = (
        api.create(name="Ada", auto_start=False),
        new_page(NETWORK_ERRORS, viewport=NARROWEST),
    )
    page.goto(f"/m/{host.code}")
    page.get_by_label("Your name").fill("Alexandra Richardson")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    lines = """(button) => {
      const words = new Range();
      words.selectNodeContents(button);
      return words.getClientRects().length;
    }"""
    assert page.get_by_role("button", name="Leave").evaluate(lines) == 1

    host.post("start").ok()
    host.move(1, 1).ok()
    new_page().goto(page.url)
    expect(page.get_by_text("1 watching")).to_be_visible()
    header, audience = boxes_of(page, ".site-header, #audience")
    assert audience["top"] >= header["bottom"]
    prizes, *chips = boxes_of(page, ".to-come ul, .to-come .chip")
    assert max(chip["bottom"] for chip in chips) <= prizes["bottom"] + 1
    expect(page.locator(".seat__cards b").first).to_have_css("font-size", "12px")

    bid(page, 2)
    expect_round(page, 2)
    assert_uncut(page, ".seat__notes, .reveal__why")
    page.context.set_offline(True)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    toast, status = boxes_of(page, "#connection, .status")
    assert toast["bottom"] <= status["top"]
    page.set_viewport_size(DESKTOP)
    assert_uncut(page, ".rounds thead bdi")


def test_three_house_bots_can_be_told_apart_under_their_cards(new_page):
    page = new_page(viewport=NARROWEST)
    quick_play(page, opponents=3)
    bid(page, 1)

    expect(page.locator(".bid__name")).to_have_text(["You", "Moth", "Moth 2", "Moth 3"])
    assert len({face.inner_html() for face in page.locator(".bid > .face").all()}) == 3


def test_the_start_and_a_short_clock_call_the_player_unless_switched_off(new_page, api):
    host, page = api.create(), new_page()
    page.add_init_script(NOTE_ALERTS)
    page.clock.install()

    sit_at(page, host.code)
    assert page.evaluate("[asked, isAwake]") == [ALERT, True]
    page.clock.fast_forward(36_000)
    assert page.evaluate("asked") == ALERT * 2

    page.get_by_label("Sound and vibration").uncheck()
    sit_at(page, api.create().code)
    expect(page.get_by_label("Sound and vibration")).not_to_be_checked()
    assert page.evaluate("[asked, isAwake]") == [[], True]


def test_an_invited_guest_sees_the_seat_to_take_and_then_whom_they_wait_for(new_page, api):
    host = api.create(seats=4, name="Alexandra Richardson-Featherstonehaugh", auto_start=False)
    page = new_page(viewport=NARROWEST)
    page.goto(f"/m/{host.code}")

    expect(page.get_by_role("button", name="Take a seat")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("You have a seat")).to_be_in_viewport(ratio=1)
