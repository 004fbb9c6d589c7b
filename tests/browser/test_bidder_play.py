from playwright.sync_api import expect

from bidder.rules import SIZES, Position, computer_odds, outcome_of
from tests.browser.bidder_support import (
    QUICK,
    button,
    expect_record,
    open_bidder,
    part,
    place,
    set_up,
    wait_for_service_worker,
    win_a_sale,
)
from tests.support.browser import DESKTOP, HOME_NETWORK_HOST, PHONE, assert_sound

# What a player sees of the stall.
READ_STALL = """() => {
  const read = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  return {
    lots: read("#lots b").map(Number),
    labels: read("#lots .lot-label"),
    bids: read("#reveal b").map(Number),
    sides: read(".side b").map(Number),
    slider: [bid.valueAsNumber, Number(bid.max)],
  };
}"""

BLOCK_STORAGE_AND_WORKERS = """
for (const name of ["localStorage", "Worker"]) {
  Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });
}"""


def watch_requests(page):
    """A list that collects every request made once the page has all its files."""
    page.wait_for_load_state("networkidle")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    return requests


def play_a_sale(page, size):
    """Plays a new sale, holding what the page shows after each bid to the server's rules."""
    page.get_by_label("Sale", exact=True).select_option(size)
    lots = page.evaluate(READ_STALL)["lots"]
    assert len(lots) == SIZES[size].lots
    now = Position(0, SIZES[size].coins, SIZES[size].coins)
    for lot, value in enumerate(lots):
        bid, odds = min(value, now.purse), computer_odds(lots, now)
        place(page, bid)
        seen = page.evaluate(READ_STALL)
        theirs = seen["bids"][1]
        assert seen["bids"][0] == bid
        assert theirs in odds
        now = now.settle(value, bid, theirs)
        assert seen["sides"] == [now.total, now.purse, now.computer_total, now.computer_purse]
        assert seen["slider"] == [0, now.purse]
        assert seen["labels"][lot] == ("Tie" if bid == theirs else "You" if bid > theirs else "CPU")

    outcome = outcome_of(now.total, now.computer_total)
    heading = {"won": "You won", "lost": "You lost", "drawn": "Drawn"}[outcome]
    expect(part(page, "#ending", "result")).to_have_text(
        f"{heading}, {now.total} to {now.computer_total}"
    )
    expect_record(page, size, *((1, 0, now.total) if outcome == "won" else (0, 1, "–")))
    expect(page.locator("#review-rows tr")).to_have_count(len(lots))


def test_a_small_sale_over_plain_http_sends_nothing(new_page, server):
    home = f"http://{HOME_NETWORK_HOST}"

    def pass_on(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(home, server.url)))

    page = new_page(base_url=home)
    page.context.route(f"{home}/**", pass_on)
    open_bidder(page)
    assert page.evaluate("navigator.serviceWorker") is None
    requests = watch_requests(page)
    play_a_sale(page, "small")
    assert requests == []


def test_a_medium_sale_is_counted_once_across_tabs_and_reloads(new_page):
    page = open_bidder(new_page(viewport=DESKTOP, **QUICK))
    other = open_bidder(page.context.new_page())
    expect(page.get_by_label("Sale", exact=True)).to_have_value("medium")
    play_a_sale(page, "medium")
    record = part(page, "#ending", "record").inner_text()
    page.reload()
    for tab in (page, other):
        expect(part(tab, "#ending", "record")).to_have_text(record)
        expect(button(tab, "Place the bid")).to_be_hidden()


def test_a_large_sale_and_its_coach_make_no_request_offline(new_page):
    page = open_bidder(new_page())
    wait_for_service_worker(page)
    requests = watch_requests(page)
    page.context.set_offline(True)
    play_a_sale(page, "large")
    button(page, "Try again from here").click()
    button(page, "Hint").click()
    expect(part(page, "#bid-form", "hint")).not_to_be_empty()
    assert requests == []


def test_the_controls_fit_a_phone_and_keep_the_bid_within_the_purse(new_page):
    page = open_bidder(new_page(**QUICK))
    box = button(page, "Place the bid").bounding_box()
    assert box["y"] + box["height"] <= PHONE["height"]
    page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    assert_sound(page)

    slider = page.get_by_role("slider")
    button(page, "One coin less").click()
    button(page, "One coin more").dblclick()
    expect(slider).to_have_value("2")
    for key, value in [("ArrowRight", 3), ("-", 2), ("End", 26), ("+", 26), ("Home", 0)]:
        slider.press(key)
        expect(part(page, "#bid-form", "amount")).to_have_text(str(value))


def test_a_double_click_places_one_bid_even_on_the_last_lot(new_page):
    page = open_bidder(new_page(**QUICK))
    set_up(page, "won", sold=3)
    page.get_by_role("slider").fill("6")
    button(page, "Place the bid").dblclick()
    expect(part(page, "#podium", "number")).to_have_text("Lot 5 of 5")
    button(page, "Place the bid").dblclick()
    expect(part(page, "#ending", "result")).to_have_text("You won, 5 to 4")


def test_a_sale_is_resumed_by_a_reload_and_left_only_on_purpose(new_page):
    page = open_bidder(new_page(**QUICK))
    place(page, 4)
    before = page.evaluate(READ_STALL)
    open_bidder(page)
    for menu, choice in (("Sale", "large"), ("Opponent", "expert")):
        page.get_by_label(menu, exact=True).select_option(choice)
        button(page, "Keep playing").click()
    expect(page.get_by_label("Sale", exact=True)).to_have_value("medium")
    expect(page.get_by_label("Opponent")).to_have_value("classic")
    assert page.evaluate(READ_STALL) == before
    button(page, "New game").click()
    button(page, "Leave the sale").click()
    expect(part(page, "#podium", "number")).to_have_text("Lot 1 of 7")

    place(page, 4)
    page.get_by_label("Sale", exact=True).select_option("large")
    button(page, "Leave the sale").click()
    expect(part(page, "#podium", "number")).to_have_text("Lot 1 of 9")
    expect(page.get_by_label("Sale", exact=True)).to_have_value("large")


def test_the_browser_is_asked_to_keep_its_storage_once_there_is_a_result(new_page):
    page = new_page(**QUICK)
    page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    assert not open_bidder(page).evaluate("window.wasAsked")

    win_a_sale(page)

    assert page.evaluate("window.wasAsked")
    assert open_bidder(page).evaluate("window.wasAsked")


def test_the_coach_explains_a_lost_sale_and_offers_practice(new_page):
    page = open_bidder(new_page(**QUICK))
    set_up(page, "overpaid", sold=7)
    expect(part(page, "#coach", "skill")).to_have_text(
        "Your worst bid was on lot 1. Bidding 14 took your chance from 100% to 34.2%."
    )
    expect(page.locator("#review-rows tr").first.locator("td")).to_have_text(
        ["14 v 4", "0–9", "100%", "34.2% Worst bid"]
    )
    expect(page.locator("#coach .sum dd")).to_have_text(
        [
            "5 ÷ 35 = 0.143",
            "(0 − 0) ÷ (5 × 7) = 0",
            "1.15 − 0 ÷ 2 = 1.15",
            "26 × 0.143 × 1.15 = 4.27",
            "3 (11.43%), 4 (50%), 5 (38.57%)",
            "4",
        ]
    )
    assert_sound(page)

    button(page, "Next lot").click()
    button(page, "Try again from here").click()
    expect(page.locator("#practice")).to_be_visible()
    button(page, "Hint").click()
    expect(part(page, "#bid-form", "hint")).to_have_text("Best bid: 3. Your chance: 34.2%.")


def test_a_hint_keeps_the_sale_off_the_record(new_page):
    page = open_bidder(new_page(**QUICK))
    set_up(page, "won", sold=4)
    button(page, "Hint").click()
    button(page, "Show the hint").click()
    expect(part(page, "#bid-form", "hint")).to_contain_text("100%")
    place(page, 0)
    expect(part(page, "#ending", "record")).to_contain_text("Practice")
    expect_record(page, "small", 0, 0, "–")


def test_play_and_the_coach_go_on_with_no_storage_and_no_worker(new_page):
    page = new_page(**QUICK)
    page.add_init_script(BLOCK_STORAGE_AND_WORKERS)
    play_a_sale(open_bidder(page), "small")
    expect(page.locator("#not-kept")).to_be_visible()


def test_with_large_text_a_lots_name_keeps_clear_of_the_purses(new_page):
    page = new_page()
    page.goto("/bidder/")
    expect(page.locator(".podium-name")).not_to_be_empty()
    left, name, right = page.evaluate("""() => {
      document.documentElement.style.fontSize = "200%";
      document.querySelector(".podium-name").textContent = "Candied fruit";
      return [...document.querySelectorAll(".side-purse, .podium-name")]
        .map((each) => each.getBoundingClientRect().toJSON());
    }""")

    assert (left["right"] <= name["left"], name["right"] <= right["left"]) == (True, True)
