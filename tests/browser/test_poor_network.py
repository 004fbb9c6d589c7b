"""No tap is lost, and none acts twice."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import (
    NETWORK_ERRORS,
    bid,
    double_tap,
    expect_round,
    press_by_keyboard,
    sit_at,
    table_code,
)
from tests.support.server import eventually


@pytest.fixture
def phone(new_page, network):
    return new_page(NETWORK_ERRORS, base_url=network.url)


def test_a_stalled_bid_is_sent_again_by_itself(phone, network, api):
    agent = api.create()
    sit_at(phone, agent.code)
    network.befall("/bid", "stall")

    bid(phone, 11)

    expect(phone.get_by_role("button", name="Sending 11")).to_be_visible()
    expect(phone.get_by_text("Your 11 is sealed")).to_be_visible()
    assert agent.move(1, 1).ok()["rounds"][0]["bids"] == [1, 11]


def test_a_bid_whose_reply_is_cut_raises_no_alarm(phone, network, api):
    agent = api.create()
    sit_at(phone, agent.code)
    agent.move(1, 1).ok()
    network.befall("/bid", "cut")

    bid(phone, 4)
    expect_round(phone, 2)
    bid(phone, 5)

    expect(phone.get_by_text("Your 5 is sealed")).to_be_visible()
    expect(phone.locator("#refusal")).to_be_hidden()


def test_a_bid_outlasts_a_reload_but_never_its_round(phone, network, api):
    agent = api.create(turn_ms=3000)
    sit_at(phone, agent.code)
    network.befall("/bid", *["drop"] * 100)
    agent.move(1, 1).ok()

    bid(phone, 11)
    phone.reload()
    expect_round(phone, 2)
    network.mishaps.clear()

    state = agent.state()
    assert (state["rounds"][0]["auto"], state["seats"][1]["has_bid"]) == ([1], False)
    if (played := state["rounds"][0]["bids"][1]) != 11:
        expect(phone.locator("#refusal")).to_contain_text(f"and {played} was played instead")


def test_a_frozen_socket_is_replaced_well_within_a_turn(phone, network, api):
    agent = api.create()
    sit_at(phone, agent.code)
    bid(phone, 3)
    expect(phone.get_by_text("Your 3 is sealed")).to_be_visible()
    eventually(lambda: network.sockets)
    network.freeze_sockets()

    agent.move(1, 1).ok()

    expect(phone.get_by_role("heading", level=1)).to_contain_text("Round 2", timeout=14_000)


def test_the_hand_works_after_going_to_the_rules_and_back(new_page, api):
    agent, page = api.create(), new_page()
    sit_at(page, agent.code)
    page.get_by_role("radio", name="7", exact=True).check()

    page.goto("/rules/")
    page.go_back()

    expect(page.get_by_role("radio", name="7", exact=True)).to_be_checked()
    page.get_by_role("button", name="Bid 7", exact=True).click()
    expect(page.get_by_text("Your 7 is sealed")).to_be_visible()


def test_a_double_tap_or_a_lost_reply_in_the_waiting_room_acts_once(phone, network, api):
    def names():
        return [seat["name"] for seat in api.state(code)["seats"][1:]]

    phone.goto("/")
    form = phone.locator("form", has_text="Create a table")
    form.get_by_role("radio", name="4").check()
    double_tap(phone, form.get_by_role("button"))
    expect(phone.get_by_role("button", name="Add a bot")).to_be_visible()
    code = table_code(phone)
    for name in ("Ben", "Cy"):
        api.join(code, name=name)

    expect(phone.get_by_role("button", name="Remove Cy")).to_be_visible()
    double_tap(phone, phone.get_by_role("button", name="Remove Ben"))
    expect(phone.get_by_role("button", name="Remove Ben")).to_be_hidden()
    assert names() == ["Cy"]

    network.befall("/bots", "cut")
    with phone.expect_response("**/bots?*"):
        double_tap(phone, phone.get_by_role("button", name="Add a bot"))
    assert names() == ["Cy", "Moth"]


def test_a_key_pressed_twice_acts_once_and_the_next_button_still_works(new_page, api):
    page = new_page()
    # However slow the machine, each press comes straight after the last.
    page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })")
    page.goto("/")
    form = page.locator("form", has_text="Create a table")
    form.get_by_role("radio", name="4").check()
    form.get_by_role("button").click()
    page.wait_for_url("**/m/*")
    api.join(table_code(page), name="Ben")
    expect(page.get_by_role("button", name="Remove Ben")).to_be_visible()

    press_by_keyboard(page.get_by_role("button", name="Add a bot"))
    expect(page.get_by_role("button", name="Remove Moth")).to_be_visible()
    expect(page.get_by_role("button", name="Add a bot")).to_be_focused()
    page.keyboard.press("Enter")
    press_by_keyboard(page.get_by_role("button", name="Remove Ben"))

    expect(page.get_by_role("button", name="Remove Ben")).to_be_hidden()
    assert [seat["name"] for seat in api.state(table_code(page))["seats"][1:]] == ["Moth"]


def test_a_double_tap_on_the_account_pages_acts_once(new_page):
    page, name = new_page(), uuid.uuid4().hex
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill(name)
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    double_tap(page, page.get_by_role("button", name="Create my account"))
    expect(page.get_by_text("Welcome.")).to_be_visible()

    page.goto("/accounts/agents/")
    page.get_by_label("Agent’s name").fill(name)
    double_tap(page, page.get_by_role("button", name="Register and get a key"))
    expect(page.get_by_label("API key")).to_be_visible()
    double_tap(page, page.get_by_role("button", name="New key"))
    expect(page.get_by_role("button", name="Revoke")).to_have_count(2)

    page.get_by_role("link", name="Delete agent").click()
    double_tap(page, page.get_by_role("button", name="Delete this agent"))
    expect(page.get_by_text("The agent is deleted")).to_be_visible()
