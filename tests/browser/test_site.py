"""The host's own site, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_sound, press_by_keyboard, quick_play
from tests.support.server import Server

NAME = "The Saint Bartholomew’s Secondary School Maths & Games Club"
SMALL_PHONE = {"width": 375, "height": 553}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    named = Server(tmp_path_factory.mktemp("named"), SITE_NAME=NAME).start()
    yield named
    named.stop()


def test_a_long_name_fits_the_header_and_stays_in_a_tables_title(new_page):
    page = new_page(viewport=SMALL_PHONE)

    quick_play(page)

    expect(page).to_have_title(f"● Your bid! Round 1 · {NAME}")
    assert page.locator(".site-header").bounding_box()["height"] == 44
    expect(page.get_by_role("button", name="Menu")).to_be_in_viewport(ratio=1)
    assert_sound(page)
    page.goto("/admin/")
    expect(page.get_by_role("link", name=f"{NAME} admin")).to_be_visible()
    assert_sound(page)


@pytest.mark.parametrize("viewport", [SMALL_PHONE, {"width": 960, "height": 600}, DESKTOP])
def test_the_footer_leads_to_about_and_privacy(new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto("/rules/")

    for name in ("About", "Privacy"):
        press_by_keyboard(page.get_by_role("contentinfo").get_by_role("link", name=name))
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert_sound(page)


def test_chromium_reads_the_manifest_with_no_complaint(new_page):
    page = new_page()
    page.goto("/")

    found = page.context.new_cdp_session(page).send("Page.getAppManifest")

    assert (found["errors"], found["manifest"]["name"]) == ([], NAME)
