import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_sound


@pytest.mark.parametrize("path", ["/", "/rules/", "/join/?code=x", "/m/ZZZZZ", "/nothing"])
def test_a_page_is_accessible_and_fits_a_phone(new_page, path):
    page = new_page(expected=["status of 404"] if path in ("/m/ZZZZZ", "/nothing") else [])

    page.goto(path)

    assert_sound(page)


def test_the_api_docs_work_with_no_other_origin(new_page):
    page = new_page()

    page.goto("/api/docs")

    expect(page.get_by_text("/api/matches/{code}/move")).to_be_visible()
    page.get_by_text("Create Table").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"status": "playing"')
    assert_sound(page)
