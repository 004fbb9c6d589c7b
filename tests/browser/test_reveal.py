"""The reveal, frame by frame. Its animations are stopped and wound by hand."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import bid, expect_round, sit_at

FRAME = """(ms) => {
  // A finished animation is no longer listed, so the reveal is begun again.
  const table = document.querySelector(".table");
  table.classList.remove("is-revealing");
  table.getAnimations({ subtree: true });
  table.classList.add("is-revealing");
  for (const each of table.getAnimations({ subtree: true })) {
    each.pause();
    each.currentTime = ms;
  }
  const one = (selector) => table.querySelector(selector);
  const middle = (selector) => {
    const { left, width } = one(selector).getBoundingClientRect();
    return left + width / 2;
  };
  const isInked = (each) => getComputedStyle(each).color !== "rgba(0, 0, 0, 0)";
  return {
    staged: getComputedStyle(one(".showdown")).visibility === "visible",
    turned: [...table.querySelectorAll(".showdown .card")].filter(isInked).length,
    arrived: Math.abs(middle(".showdown .prize") - middle(".showdown .bid--takes .card")) < 30,
    scored: isInked(one("[data-before]")),
    dealt: getComputedStyle(one(".stage")).opacity === "1",
  };
}"""
OLD_SCORE = "getComputedStyle(document.querySelector('[data-before]'), '::after').content"


@pytest.fixture
def seated(new_page, api):
    """Four at a table. The agents have bid, and two of them alike."""

    def sit(**options):
        page, agents = new_page(**options), [api.create(seats=4, name="W" * 40)]
        agents += [api.join(agents[0].code, name="M" * 40) for _ in range(2)]
        sit_at(page, agents[0].code)
        for agent, card in zip(agents, (9, 11, 11), strict=True):
            agent.move(1, card).ok()
        return page, agents

    return sit


def test_the_round_has_the_stage_and_then_the_next_is_dealt(seated):
    page, _ = seated(reduced_motion="no-preference")
    bid(page, 2)
    expect(page.locator(".is-revealing")).to_be_attached()
    frames = [page.evaluate(FRAME, ms) for ms in (50, 500, 1100, 2000)]

    assert [[*frame.values()] for frame in frames] == [
        [True, 0, False, False, False],
        [True, 4, False, False, False],
        [True, 4, True, True, False],
        [False, 4, True, True, True],
    ]
    assert page.evaluate(OLD_SCORE) == '"0"'


def test_a_tap_skips_it_and_still_chooses_its_card(seated):
    page, agents = seated(reduced_motion="no-preference")
    bid(page, 2)
    expect(page.locator(".is-revealing")).to_be_attached()
    page.evaluate(FRAME, 500)

    page.get_by_role("radio", name="3", exact=True).click()
    assert page.locator(".showdown").is_hidden()
    page.get_by_role("button", name="Bid 3").click()
    expect(page.get_by_text("Your 3 is sealed")).to_be_visible()
    agents[0].move(2, 1).ok()
    expect(page.locator(".seat-0 .seat__ready")).to_be_visible()
    assert page.locator(".showdown").is_hidden()


@pytest.mark.parametrize("width", [320, 375])
def test_under_reduced_motion_it_is_still_and_the_longest_reason_is_whole(seated, width):
    page, _ = seated(viewport={"width": width, "height": 568})
    bid(page, 10 if "Highest" not in page.locator(".instruction").inner_text() else 2)
    expect_round(page, 2)

    assert page.evaluate("document.getAnimations().length") == 0
    assert page.locator(".showdown").is_hidden()
    strip, reason = (page.locator(each).bounding_box() for each in (".reveal", ".reveal__why"))
    assert "WWW…" in page.locator(".reveal__why").inner_text()
    assert strip["y"] - 1 <= reason["y"]
    assert reason["y"] + reason["height"] <= strip["y"] + strip["height"] + 1
