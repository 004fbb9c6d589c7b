"""Removing, reporting and blocking a pest, and handing a tablet on."""

from playwright.sync_api import expect

from tests.support.browser import assert_sound, bid, expect_round, table_code


def sit(page, code, name):
    page.goto(f"/m/{code}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()


def make_table(page):
    page.goto("/")
    page.get_by_role("button", name="Create a table").click()
    expect(page.get_by_text("The door is open")).to_be_visible()
    return table_code(page)


def test_a_host_keeps_a_pest_out_and_lets_a_friend_in(new_page):
    host, pest, friend = new_page(), new_page(expected=["409"]), new_page(expected=["409"])
    sit(pest, code := make_table(host), "Rudeface")

    host.get_by_role("button", name="Remove Rudeface").click()
    expect(host.get_by_text("Rudeface is kept out")).to_be_visible()
    assert_sound(host)
    sit(pest, code, "Angel")
    expect(pest.get_by_text("not taking new players")).to_be_visible()

    host.get_by_role("button", name="Close the door").click()
    expect(host.get_by_text("The door is closed")).to_be_visible()
    sit(friend, code, "Friend")
    expect(friend.get_by_text("not taking new players")).to_be_visible()
    host.get_by_role("button", name="Open the door").click()
    expect(host.get_by_text("The door is open")).to_be_visible()
    sit(friend, code, "Friend")
    expect(host.get_by_role("button", name="Remove Friend")).to_be_visible()


def test_two_taps_hide_a_name_in_every_tab_and_in_the_pushes_that_follow(new_page):
    host, pest = new_page(), new_page()
    sit(pest, code := make_table(host), "Rudeface")
    host.get_by_role("button", name="Start", exact=True).click()
    expect_round(host, 1)
    tab = host.context.new_page()
    tab.goto(f"/m/{code}")

    tab.get_by_role("link", name="Report or block").click()
    tab.get_by_role("button", name="Report Rudeface").click()

    expect(tab.get_by_text("The name is hidden from you")).to_be_visible()
    assert_sound(tab)
    expect(host.get_by_role("list", name="Players")).to_contain_text("Hidden player")
    bid(host, 1)
    bid(pest, 2)
    expect_round(host, 2)
    assert "Rudeface" not in host.content()
    expect(pest.get_by_role("list", name="Players")).to_contain_text("Rudeface")

    tab.get_by_role("button", name="Block Hidden player").click()
    tab.get_by_role("link", name="Undo a report or a block").click()
    assert_sound(tab)
    tab.get_by_role("button", name="Take back").click()
    expect(host.get_by_role("list", name="Players")).to_contain_text("Rudeface")


def test_a_tournament_s_pushes_hide_a_reported_name(new_page, api):
    code = api.post("/api/tournaments", {}).ok()["code"]
    api.post(f"/api/tournaments/{code}/join", {"name": "Rudeface"}).ok()
    page = new_page()
    page.goto(f"/t/{code}")
    page.get_by_role("link", name="Report or block").click()
    page.get_by_role("button", name="Report Rudeface").click()
    expect(page.get_by_text("The name is hidden from you")).to_be_visible()

    for route, newcomer in (("", "Ada"), ("/projector", "Bea")):
        page.goto(f"/t/{code}{route}")
        api.post(f"/api/tournaments/{code}/join", {"name": newcomer}).ok()
        expect(page.get_by_text(newcomer)).to_be_visible()
        assert "Rudeface" not in page.content()


def test_a_guest_s_menu_fits_the_narrowest_window_that_shows_it_in_a_row(new_page):
    page = new_page(viewport={"width": 960, "height": 600})
    page.goto("/rules/")

    expect(page.get_by_role("link", name="Start afresh")).to_be_in_viewport(ratio=1)
    assert_sound(page)
    assert page.get_by_role("banner").bounding_box()["height"] < 80


def test_starting_afresh_empties_the_guest_s_storage_and_other_tabs(new_page):
    page = new_page()
    other_tab = page.context.new_page()
    make_table(other_tab)
    page.goto("/rules/")
    stored = ["workshop:a:b", "bidder:guest", "bidder:guest:expert", "bidder:account:1"]
    page.evaluate("(keys) => keys.forEach((key) => localStorage.setItem(key, '{}'))", stored)

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Start afresh").click()
    assert_sound(page)
    with other_tab.expect_navigation():
        page.get_by_role("button", name="Forget me on this device").click()

    expect(page.get_by_role("heading", name="Ready for the next player")).to_be_visible()
    assert set(page.evaluate("Object.keys(localStorage)")) & set(stored) == {"bidder:account:1"}
    expect(other_tab.get_by_text("This table has closed").first).to_be_visible()
