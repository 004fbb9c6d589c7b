"""Checks and steps that browser tests share."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

# The browser takes this name for loopback, but treats it as it would plain HTTP on a home network.
HOME_NETWORK_HOST = "lantern.test"

# With `preload`, axe copies imported style sheets into inline ones, which the site's CSP refuses.
# Its report is cut down in the page, since Playwright is slow to carry the whole of it out.
SERIOUS_VIOLATIONS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]);
}"""

MOST_TABS = 40

# A review is seconds of computing, on cores that the other tests keep busy.
REVIEW_MS = 90_000

NETWORK_ERRORS = ["net::ERR_", "WebSocket", "htmx:sendError", "htmx:afterRequest"]


def assert_sound(page):
    """Nothing serious for axe-core, and no sideways scrolling."""
    page.evaluate(AXE_SCRIPT)
    serious = page.evaluate(SERIOUS_VIOLATIONS)
    assert serious == [], f"{page.url}: {serious}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def quick_play(page, bot="Moth", opponents=1):
    """From the home page to the first round. Returns the table's code."""
    page.goto("/")
    form = page.get_by_role("form", name="Quick play")
    form.get_by_label(bot).check()
    form.get_by_label(str(opponents)).check()
    form.get_by_role("button", name="Quick play").click()
    expect_round(page, 1)
    return table_code(page)


def table_code(page):
    return page.url.rsplit("/", 1)[1]


def expect_round(page, number):
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Round {number} of 11")


def bid(page, card):
    page.get_by_role("radio", name=str(card), exact=True).check()
    page.get_by_role("button", name=f"Bid {card}", exact=True).click()


def play_rounds(page, rounds=range(1, 12)):
    """Bid each round's own number."""
    for number in rounds:
        expect_round(page, number)
        bid(page, number)


def sit_at(page, code):
    """Take the last seat at a table, which starts its match."""
    page.goto(f"/m/{code}")
    page.get_by_role("button", name="Take a seat").click()
    expect_round(page, 1)


def double_tap(page, button):
    """Two taps in one place, 150 ms apart, whatever the first one puts there.

    The second is stamped with its time, since a busy machine runs a timer late.
    """
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    taps = """([x, y]) => {
      const at = { clientX: x, clientY: y, bubbles: true, cancelable: true };
      const [first, second] = [new MouseEvent("click", at), new MouseEvent("click", at)];
      Object.defineProperty(second, "timeStamp", { value: first.timeStamp + 150 });
      const tap = (event) => document.elementFromPoint(x, y).dispatchEvent(event);
      tap(first);
      setTimeout(tap, 150, second);
    }"""
    page.evaluate(taps, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    page.wait_for_timeout(300)


def press_by_keyboard(control):
    """Tab to it and press Enter. The focus must be plain to see."""
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("(element) => element === document.activeElement"):
            break
        control.page.keyboard.press("Tab")
    expect(control).to_be_focused()
    expect(control).to_have_css("outline-style", "solid")
    control.page.keyboard.press("Enter")
