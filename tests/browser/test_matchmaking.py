"""The page that waits for another person."""

from playwright.sync_api import expect

from tests.browser.test_lost_seats import sign_up
from tests.support.browser import assert_sound, expect_round, table_code


def wait_for_a_person(page):
    page.goto("/")
    page.get_by_role("button", name="Play a person").click()


def expect_waiting(page):
    with page.expect_response("**/tables/person/") as renewal:
        expect(page.get_by_role("heading", name="Looking for a person")).to_be_visible()
    assert renewal.value.status == 204


def test_back_from_the_table_leads_to_the_lobby_and_leaving_frees_you(new_page):
    ada, bo = new_page(), new_page()
    wait_for_a_person(ada)
    expect_waiting(ada)
    wait_for_a_person(bo)
    expect_round(ada, 1), expect_round(bo, 1)
    assert table_code(ada) == table_code(bo)

    ada.go_back()
    expect(ada.get_by_role("form", name="Quick play")).to_be_visible()

    bo.once("dialog", lambda dialog: dialog.accept())
    bo.get_by_role("button", name="Leave the match").click()
    expect(bo.get_by_role("form", name="Quick play")).to_be_visible()
    wait_for_a_person(bo)
    expect_waiting(bo)
    bo.get_by_role("button", name="Stop waiting").click()
    expect(bo.get_by_role("form", name="Quick play")).to_be_visible()

    bo.go_back()
    expect(bo.get_by_role("heading", name="You have stopped waiting")).to_be_visible()
    assert_sound(bo)


def test_whoever_is_left_by_a_no_show_finds_another_person(new_page):
    gone, ada, bo = new_page(), new_page(), new_page()
    wait_for_a_person(gone)
    expect_waiting(gone)
    gone.route("**/tables/person/", lambda route: None)  # so that it never hears of the match
    wait_for_a_person(ada)
    expect_round(ada, 1)
    gone.get_by_role("button", name="Stop waiting").click()

    ada.get_by_role("link", name="Find another person").click()
    expect_waiting(ada)
    wait_for_a_person(bo)

    expect_round(ada, 1), expect_round(bo, 1)
    assert table_code(ada) == table_code(bo)


def test_a_guest_who_signs_up_in_another_tab_waits_on_and_meets_somebody_else(new_page):
    page, other = new_page(expected=["409"]), new_page()
    wait_for_a_person(page)
    expect_waiting(page)

    name = sign_up(page.context.new_page())

    expect(page.locator("[data-user]")).not_to_have_attribute("data-user", "guest")
    expect_waiting(page)
    wait_for_a_person(other)
    expect_round(page, 1)
    expect(other.locator(".seat").get_by_text(name)).to_be_visible()
