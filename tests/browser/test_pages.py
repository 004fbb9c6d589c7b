from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.support.browser import assert_sound, press_by_keyboard


def test_the_pages_that_need_no_account_are_accessible_and_fit_a_phone(new_page, api):
    page, unstarted = new_page(expected=["status of 404"]), api.create().code
    statuses = {
        "/": 200,
        "/join/?code=x": 200,
        "/rules/": 200,
        "/bidder/offline/": 200,
        f"/replay/{unstarted}": 200,
        f"/replay/{unstarted}/3": 404,
        "/m/ZZZZZ": 404,
        "/nothing": 404,
    }
    for path, status in statuses.items():
        assert page.goto(path).status == status
        assert_sound(page)


def test_the_pages_of_faults_are_accessible_and_lead_to_the_lobby(new_page):
    """Other tests cause each fault, and see that it is answered with its page."""
    page = new_page()
    page.route("**/fault/*", lambda route: route.fulfill(**fault_page(route.request.url)))

    for fault in ("400", "403", "403_csrf", "500", "503"):
        page.goto(f"/fault/{fault}")
        expect(page).to_have_title(f"{page.locator('h1').inner_text()} · Lantern Auction")
        assert_sound(page)

    press_by_keyboard(page.get_by_role("link", name="Go to the home page"))
    expect(page.get_by_role("button", name="Quick play")).to_be_visible()


def fault_page(url):
    return {"body": render_to_string(f"{url.rsplit('/', 1)[1]}.html"), "content_type": "text/html"}


def test_the_api_docs_work_with_no_other_origin(new_page):
    page = new_page()

    page.goto("/api/docs")

    expect(page.get_by_text("/api/matches/{code}/move")).to_be_visible()
    page.get_by_text("Create Table").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"status": "playing"')
    assert_sound(page)
