import re

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import NETWORK_ERRORS, bid, expect_round, sit_at

POLLS = re.compile(r"/regions\?")


def test_a_restart_mid_match_is_reported_and_the_page_catches_up(new_page, new_server):
    server = new_server().start()
    agent = Api(server.url).create()
    page = new_page(NETWORK_ERRORS, base_url=server.url)
    sit_at(page, agent.code)

    server.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    bid(page, 5)
    expect(page.get_by_text("5 has not arrived")).to_be_visible()
    server.start()

    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.get_by_text("Your 5 is sealed")).to_be_visible()
    agent.move(1, 1).ok()
    expect_round(page, 2)


def test_a_phone_that_sleeps_for_three_rounds_catches_up_and_comes_back(new_page, api):
    agent, page = api.create(turn_ms=1000, auto_start=False), new_page(NETWORK_ERRORS)
    sockets = []
    # Connected, and silent: how a socket looks after a phone has slept.
    page.route_web_socket("**/socket?*", lambda socket: sockets.append(socket))
    page.goto(f"/m/{agent.code}")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("You have a seat")).to_be_visible()

    page.context.set_offline(True)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    state = agent.post("start").ok()
    while len(state["rounds"]) < 3:
        state = agent.state(f"?since={state['version']}&wait=30")
    page.context.set_offline(False)

    expect(page.locator(".rounds tbody tr").nth(2)).to_contain_text("auto")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    page.get_by_role("button", name="I’m back").click()
    expect(page.get_by_role("button", name="I’m back")).to_be_hidden()
    assert "seat_returned" in [event["type"] for event in api.log(agent.code)["events"]]


def test_a_bid_shows_although_the_socket_has_silently_died(new_page, api):
    agent, page = api.create(), new_page()
    page.route_web_socket("**/socket?*", lambda socket: None)
    sit_at(page, agent.code)

    bid(page, 3)

    expect(page.get_by_text("Your 3 is sealed")).to_be_visible(timeout=10_000)


def test_with_sockets_blocked_the_page_polls(new_page, api):
    agent, page = api.create(), new_page(NETWORK_ERRORS)
    page.clock.install()
    page.route_web_socket("**/socket?*", lambda socket: socket.close())
    sit_at(page, agent.code)

    bid(page, 3)
    expect(page.get_by_text("Your 3 is sealed")).to_be_visible()
    agent.move(1, 1).ok()
    page.clock.run_for(1_500)

    expect_round(page, 2)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_reload_a_second_tab_and_a_double_click_play_once(new_page, api):
    agent, page = api.create(), new_page()
    sit_at(page, agent.code)
    page.reload()
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    agent.move(1, 1).ok()

    page.get_by_role("radio", name="6", exact=True).check()
    page.get_by_role("button", name="Bid 6").dblclick()

    expect_round(second_tab, 2)
    page.close()
    bid(second_tab, 2)
    state = agent.move(2, 5, wait=30).ok()
    assert [resolved["bids"] for resolved in state["rounds"]] == [[1, 6], [5, 2]]


def test_an_older_answer_never_replaces_a_newer_table(new_page, api, settings):
    agent, page = api.create(), new_page()
    sit_at(page, agent.code)
    round_one = page.request.get(f"/m/{agent.code}/regions?static={settings.STATIC_URL}").text()
    bid(page, 3)
    agent.move(1, 1).ok()
    expect_round(page, 2)

    page.evaluate("html => htmx.swap('#table', html, {swapStyle: 'none'})", round_one)

    expect_round(page, 2)
    expect(page.get_by_role("radio")).to_have_count(10)


def test_only_a_page_of_another_release_reloads_when_it_polls(new_page, api):
    agent, page = api.create(), new_page()
    sit_at(page, agent.code)
    poll = "dispatchEvent(new Event('online'))"
    with page.expect_response(POLLS) as polled:
        page.evaluate(f"window.isFirstLoad = true; {poll}")
    assert "hx-refresh" not in polled.value.headers

    def as_another_release(route):
        route.continue_(url=route.request.url.partition("?")[0])

    page.route(POLLS, as_another_release, times=1)
    with page.expect_event("load"):
        page.evaluate(poll)

    expect_round(page, 1)
    assert page.evaluate("window.isFirstLoad") is None
