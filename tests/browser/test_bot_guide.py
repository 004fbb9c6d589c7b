from playwright.sync_api import expect

from tests.bots.support import run
from tests.support.browser import assert_sound


def test_a_newcomer_finds_the_guide_and_the_download_plays_on_this_server(
    new_page, server, tmp_path
):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/rules/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Write a bot").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Write a bot")
    assert_sound(page)

    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"curl -O {server.url}/")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "mine.py")
    status, output, errors = run("-I", "-S", tmp_path / "mine.py")

    assert (status, errors) == (0, "")
    assert f"Replay at {server.url}/replay/" in output
