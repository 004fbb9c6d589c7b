import re

from playwright.sync_api import expect

from bots.league.command import run_league
from bots.league.entrants import Terms
from bots.league.report import write_report
from tests.bots.league.support import HIGHEST, bot, write
from tests.support.browser import assert_sound

NAME = "<img src=x> #1 Ада"


def test_the_report_opens_from_disk_and_says_why_a_bot_lost(new_page, tmp_path):
    files = {
        f"{NAME}.py": bot(
            "if state['round'] == 2: raise ValueError('<b>bold</b>')", first="print('<i>Hello')"
        ),
        "high.py": HIGHEST,
        "broken.py": "def choose(:",
    }
    out = tmp_path / "out"
    write_report(run_league(write(tmp_path / "in", files), ["house"], Terms(1, 10), out, 1), out)
    page = new_page()

    page.goto((tmp_path / "out/index.html").as_uri())
    expect(page.get_by_role("listitem")).to_contain_text(
        ["broken: Not loaded.", f"{NAME}: It raised ValueError: <b>bold</b>"]
    )
    expect(page.get_by_role("region", name="Head to head").get_by_role("row")).to_have_count(4)
    assert_sound(page)

    page.get_by_role("region", name="Standings").get_by_role("link", name=NAME).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page.get_by_text("In round 2, it raised ValueError: <b>bold</b>")).to_be_visible()
    expect(page.get_by_role("region", name="Lost game")).to_have_count(3)
    expect(page.get_by_text(re.compile(r"cut its chance from .* Better: \d")).first).to_be_visible()
    expect(page.get_by_text("<i>Hello")).to_be_visible()
    assert page.locator("a, link[rel=stylesheet], main img").count() == 0
    assert_sound(page)
