from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.api import play_rounds as api_rounds
from tests.support.browser import (
    DESKTOP,
    HOME_NETWORK_HOST,
    assert_sound,
    bid,
    expect_round,
    press_by_keyboard,
    sit_at,
    table_code,
)


def test_two_browsers_an_agent_and_a_bot_play_a_match_and_a_rematch(new_page, api):
    host, friend = new_page(), new_page(viewport=DESKTOP, reduced_motion="no-preference")
    host.goto("/")
    form = host.locator("form", has_text="Play with friends")
    form.get_by_label("Your name").fill("Sam")
    form.get_by_role("radio", name="4").check()
    form.get_by_role("button", name="Create a table").dblclick()
    link = host.get_by_label("Invite link", exact=True).input_value()
    code = table_code(host)

    friend.goto("/")
    friend.get_by_label("Code or invite link").fill(link)
    friend.get_by_role("button", name="Go").click()
    friend.get_by_label("Your name").fill("Sa")
    agent = api.join(code, name="<b>x</b>")
    expect(friend.get_by_text("<b>x</b>", exact=True)).to_be_visible()
    friend.keyboard.type("m")
    assert_sound(friend)
    friend.get_by_role("button", name="Take a seat").dblclick()
    expect(host.get_by_role("button", name="Remove Sam 2")).to_be_visible()
    assert_sound(host)
    host.get_by_role("button", name="Add a bot").click()
    host.get_by_role("button", name="Start", exact=True).click()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(agent.play_out)
        for number in range(1, 12):
            # Animating is slow without a GPU, so only the first reveals and the last are animated.
            friend.emulate_media(reduced_motion="reduce" if 2 < number < 11 else "no-preference")
            for page, card in ((host, number % 11 + 1), (friend, 12 - number)):
                expect_round(page, number)
                bid(page, card)
        state = playing.result()

    assert [seat["name"] for seat in state["seats"]] == ["Sam", "<b>x</b>", "Sam 2", "Moth"]
    assert [resolved["bids"][2] for resolved in state["rounds"]] == list(range(11, 0, -1))
    for page, seat in ((host, 0), (friend, 2)):
        expect(page.locator(".result--won")).to_have_count(int(seat in state["winners"]))
        expect(page.locator(".rounds tbody tr")).to_have_count(11)
    assert_sound(host)

    host.get_by_role("button", name="Rematch").click()
    friend.get_by_role("button", name="Accept the rematch").click()
    expect(host.get_by_text("Waiting for <b>x</b>.")).to_be_visible()
    expect(friend.get_by_text("You have a seat")).to_be_visible()
    api.join(agent.state()["rematch"])
    for page in (host, friend):
        expect_round(page, 1)
        expect(page.get_by_text("Series:")).to_be_visible()


def test_quick_play_reaches_the_first_bid_in_one_click(new_page):
    page = new_page()
    page.goto("/")

    page.get_by_role("button", name="Quick play").click()

    bid(page, 11)
    expect_round(page, 2)


def test_another_seats_move_leaves_the_choice_and_the_focus_alone(new_page, api):
    agent, page = api.create(seats=3), new_page()
    api.join(agent.code)
    sit_at(page, agent.code)
    seven = page.get_by_role("radio", name="7", exact=True)
    seven.check()

    agent.move(1, 1).ok()

    expect(page.locator(".seat-0.seat")).to_contain_text("Has bid")
    expect(seven).to_be_checked()
    expect(seven).to_be_focused()
    expect(page).to_have_title("● Your bid! Round 1 · Lantern Auction")
    page.get_by_role("button", name="Bid 7").click()
    expect(page).to_have_title(f"Round 1 at table {agent.code} · Lantern Auction")


def test_a_match_is_played_from_the_keyboard_and_announced(new_page, api):
    agent, page = api.create(name="Ada"), new_page()
    sit_at(page, agent.code)

    for number in (1, 2):
        expect(page.get_by_role("radio").first).to_be_focused()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"Your {number + 1} is sealed")).to_be_focused()
        agent.move(number, number + 1).ok()
        expect(page.locator("#announcer")).to_contain_text(f"The {number + 1}s cancel")


def test_a_spectator_follows_live_and_is_counted(new_page, api):
    agent, player, spectator = api.create(), new_page(), new_page()
    sit_at(player, agent.code)
    spectator.goto(f"/m/{agent.code}")

    expect(player.get_by_text("1 watching")).to_be_visible()
    bid(player, 9)
    expect(spectator.locator(".seat-1.seat")).to_contain_text("Has bid")
    expect(spectator.locator(".card")).to_have_count(0)
    assert_sound(spectator)
    api_rounds([agent], [1])
    expect(spectator.locator(".reveal .card")).to_have_text(["1", "9"])


def test_the_lobby_list_updates_itself(new_page, api):
    page = new_page()
    page.clock.install()
    page.goto("/")

    code = api.create().code
    page.clock.run_for(2_000)

    page.get_by_role("link", name=f"Join table {code}").click()
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()


def test_a_class_plays_over_plain_http_on_a_home_network(new_page, server):
    page = new_page(base_url=f"http://{HOME_NETWORK_HOST}:{server.port}")
    page.goto("/")
    assert not page.evaluate("isSecureContext")

    page.get_by_role("button", name="Create a table").click()
    expect(page.get_by_label("Invite link", exact=True)).to_have_value(page.url)
    page.wait_for_load_state()  # the button needs the page's script
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.get_by_role("button", name="Fill with bots").click()
    bid(page, 4)
    expect_round(page, 2)


def test_two_people_meet_and_one_who_waits_alone_is_offered_a_bot(new_page):
    first, second = new_page(), new_page()
    first.clock.install()
    first.goto("/")
    press_by_keyboard(first.get_by_role("button", name="Play a person"))
    expect(first.get_by_text("Looking for a person")).to_be_visible()
    first.wait_for_load_state()
    first.clock.run_for(8_000)
    expect(first.get_by_role("button", name="Play a house bot")).to_be_visible()
    assert_sound(first)

    second.goto("/")
    press_by_keyboard(second.get_by_role("button", name="Play whoever is waiting"))

    for page in (first, second):
        expect_round(page, 1)
    assert first.url == second.url
