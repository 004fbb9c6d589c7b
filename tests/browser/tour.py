"""A walk through the whole site that reads none of its words, and so works in any language."""

import re
import uuid

from playwright.sync_api import expect

from tests.browser.bidder_support import open_bidder
from tests.support.browser import REVIEW_MS
from tests.support.tournaments import ApiTournament

PASSWORD = "paper moon 47"
# Names with no Latin letters, so that any such letter on a page is the site's own.
NAMES = ("ليلى", "李明", "Зоя")
PROVOKED = ["status of 4"]
"""Errors that the walk causes on purpose."""


def press(page, selector="main form .button--primary"):
    """For a button that leads to another page. Two in one place would count as a double tap."""
    page.keyboard.press("Shift")
    with page.expect_navigation():
        page.locator(selector).first.click()


def bid(page, card):
    page.locator(f".hand :enabled [name=card][value='{card}']").press("Space")
    page.locator(".hand__confirm").press("Enter")


def visit(page, *paths):
    for path in paths:
        page.goto(path)
        yield path


def front_pages(page, api):
    yield from visit(page, "/", "/rules/", "/about/", "/privacy/", "/join/?code=x", "/m/ZZZZZ")
    yield from visit(page, "/nothing", "/leaderboard/", "/accounts/afresh/")
    yield from visit(page, "/learn/", "/learn/after/11", "/learn/guide/", "/learn/guide/1")
    page.locator("[name=card]").first.press("Space")
    press(page)
    yield "the guide's answer"
    yield from visit(page, "/puzzles/past/", "/puzzles/more/", "/puzzles/")
    for number in range(1, 6):
        page.locator("[name=card]").last.press("Space")
        press(page)
        yield f"puzzle {number}, answered"
        page.goto("/puzzles/")
    yield "the day's result"
    page.goto("/")
    press(page, "[formaction='/tables/person/']")
    yield "looking for a person"


def a_match(page, api, seats=4):
    """Yields the table in its eleven rounds, with every kind of tie."""
    others = [api.create(seats=seats, name=NAMES[0])]
    code = others[0].code
    others += [api.join(code, name=name) for name in NAMES[1 : seats - 1]]
    yield from visit(page, f"/m/{code}")
    page.locator("#join").click()
    for number in range(1, 12):
        expect(page.locator(".hand [name=round]")).to_have_value(str(number))
        yield f"round {number} at {seats} seats"
        for place, seat in enumerate(others):
            hand = seat.state()["you"]["hand"]
            seat.move(number, hand[-1 if number > place * 3 + 1 else 0]).ok()
        bid(page, number)
    page.locator(".afterwards").wait_for()
    yield f"the result at {seats} seats"
    yield from visit(page, f"/m/{code}/report", f"/replay/{code}")
    expect(page.locator("[hx-get*=estimates]")).to_have_count(0, timeout=REVIEW_MS)
    yield f"the review at {seats} seats"
    yield from visit(page, f"/replay/{code}/8", f"/replay/{code}/8/try", "/watch/")


def a_duel(page, api):
    yield from a_match(page, api, seats=2)


def an_account(page, api):
    yield from visit(page, "/accounts/login/", "/accounts/forgotten/", "/accounts/signup/")
    name = f"Ян {uuid.uuid4().int % 10**6}"
    for password in ("1234", PASSWORD):
        page.locator("[name=username]").fill(name)
        for box in page.locator("[type=password]").all():
            box.fill(password)
        press(page)
        yield f"signed up with {password}"
    pages = ("", "password/", "email/", "delete/", "reports/", "agents/")
    yield from visit(page, *(f"/accounts/{each}" for each in pages))
    page.locator("main [name=name]").fill(name)
    press(page)
    yield "an agent's key"
    yield from visit(page, f"/agents/{name}/", "/puzzles/mine/", "/bidder/sales/", "/")
    press(page, "[action='/tables/new/'] button:not([type=button])")
    yield "a host's waiting room"
    page.locator("#fill").click()
    for number in range(1, 12):
        expect(page.locator(".hand [name=round]")).to_have_value(str(number))
        bid(page, 12 - number)
    page.locator(".afterwards").wait_for()
    yield "the result against a house bot"
    yield from visit(page, f"/players/{name}/", "/leaderboard/", "/")


def the_workshop(page, api):
    yield from visit(page, "/bots/")
    editor = "ace.edit(document.querySelector('.ace_editor'))"
    for what, source in (
        ("a weak bot", "def choose(state):\n    return state['you']['hand'][0]"),
        ("a bot that fails", "def choose(state):\n    return state['hand'][0]"),
        ("a bot that cannot load", "def choose(state)"),
    ):
        page.locator(".ace_line").first.wait_for()
        page.evaluate(f"source => {editor}.setValue(source)", source)
        with page.expect_response("**/bots/test", timeout=REVIEW_MS):
            page.locator("#test").press("Enter")
        expect(page.locator(".htmx-request")).to_have_count(0)
        page.keyboard.press("Shift")
        yield what


def a_tournament(page, api):
    yield from visit(page, "/t/")
    tournament = ApiTournament(api, name="五班", rounds=1, entry="both").enter(*NAMES)
    address = f"/t/{tournament.code}"
    page.goto(f"{address}/control#{tournament.token}")
    yield "taking control"
    press(page)
    yield from visit(page, f"{address}/projector", f"{address}/workshop", address)
    page.locator("#join").click()
    page.locator("#sit-out").wait_for()
    yield "entered"
    page.locator("#sit-out").press("Enter")
    page.locator("#return").wait_for()
    yield "sitting out"
    tournament.enter("Άννα").next(1).ok()
    tournament.bid_once()
    yield from visit(page, f"{address}/manage", f"{address}/projector")
    tournament.play()
    yield from visit(page, f"{address}/projector", f"{address}/manage", address)
    page.locator(".heat-map").first.wait_for(timeout=REVIEW_MS, state="attached")
    yield "the results"
    yield from visit(page, re.search(r"/t/\w+/entrants/\d+", page.content())[0])


def a_sale(page, api):
    open_bidder(page)
    yield "Bidder"
    for opponent in ("classic", "expert"):
        page.locator("select:has([value=expert])").select_option(opponent)
        page.locator("#bid").focus()
        # Just after a lot is sold, the page takes a press for a double tap.
        while not page.locator("#ending").is_visible():
            page.keyboard.press("Enter")
            page.wait_for_timeout(200)
            yield f"a lot against {opponent}"
        page.locator(".review button").first.click(timeout=REVIEW_MS)
        yield f"the review against {opponent}"


WALKS = (front_pages, a_match, a_duel, an_account, the_workshop, a_tournament, a_sale)
