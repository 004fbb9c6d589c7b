import uuid

from playwright.sync_api import expect

from tests.bots.support import run
from tests.support.browser import DESKTOP, NETWORK_ERRORS, assert_sound, bid, expect_round
from tests.support.sources import BROKEN, HIGHEST
from tests.support.tournaments import ApiTournament
from tests.support.visitor import PASSWORD

TABLET = {"width": 820, "height": 1100}
EDITOR = "ace.edit(document.querySelector('.ace_editor'))"


def write(page, source):
    page.evaluate(f"source => {EDITOR}.setValue(source)", source)


def written(page):
    page.locator(".ace_line").first.wait_for()
    return page.evaluate(f"{EDITOR}.getValue()")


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


def test_a_beginner_mends_a_mistake_by_keyboard_and_then_plays_the_bot(new_page):
    page = new_page(expected=["422"], viewport=DESKTOP)
    page.goto("/bots/")
    page.locator(".ace_content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("def choose(state)\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".mistake")).to_contain_text("at line 1")
    expect(page.locator(".ace_mistake")).to_be_visible()
    assert_sound(page)

    page.keyboard.type(":\nreturn max(state[“you”][“hand”])")
    expect(page.locator(".ace_mistake")).to_have_count(0)
    page.keyboard.press("Control+Enter")
    page.get_by_text("A game that it lost").click()
    page.get_by_role("radio", name="11").check()
    expect(page.locator(".lost-game__round:visible")).to_contain_text("Round 11")
    assert_sound(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text().strip() == HIGHEST.strip()
    page.get_by_role("button", name="Play my bot").click()
    expect_round(page, 1)  # or the lost game's round 1 would be taken for the card
    bid(page, 1)
    expect_round(page, 2)
    expect(page.locator(".reveal .card").last).to_have_text("11")


def test_work_survives_a_reload_an_outage_and_a_second_tab(new_page):
    page = new_page(expected=[*NETWORK_ERRORS, "Failed to load"])
    page.goto("/bots/")
    write(page, "# typed just before a reload")
    page.reload()
    assert written(page) == "# typed just before a reload"

    page.route("**/bots/{save,test}", lambda route: route.abort())
    write(page, "# typed in an outage")
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.locator("#outcome")).to_contain_text("Your code is still here")
    expect(page.locator("#saved")).to_contain_text("Kept on this device")
    second = page.context.new_page()
    second.goto("/bots/")
    assert written(second) == "# typed in an outage"

    page.close()
    write(second, "# typed in a second tab")
    second.get_by_text("Earlier versions").click()
    expect(second.locator(".version")).to_have_count(3)
    earlier = second.locator(".version", has_text="in an outage")
    earlier.locator("summary").click()
    earlier.get_by_role("button", name="Bring this version back").click()
    expect(second.locator(".ace_content")).to_contain_text("in an outage")


def test_the_agents_tab_opens_the_code_that_the_server_plays(new_page, api):
    page, name = new_page(), uuid.uuid4().hex
    page.goto("/accounts/signup/?next=/accounts/agents/")
    page.get_by_label("Name", exact=True).fill(name)
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    page.get_by_label("Agent’s name").fill(name)
    page.get_by_role("button", name="Register and get a key").click()
    key = page.get_by_label("API key").input_value()
    api.post("/api/agents/host", {"source": f"# from a file\n{HIGHEST}"}, token=key).ok()

    page.goto("/accounts/agents/")
    page.get_by_role("link", name="Change it in the workshop").click()

    expect(page.locator(".ace_content")).to_contain_text("from a file")
    api.post("/api/agents/unhost", token=key).ok()


def test_a_pupil_enters_a_bot_and_the_projector_plays_its_match(new_page, api):
    tournament = ApiTournament(api, entry="agents")
    tournament.post("join", {"name": "Ada", "source": HIGHEST}).ok()
    pupil, projector = new_page(viewport=TABLET, has_touch=True), new_page(viewport=DESKTOP)
    pupil.goto(f"/t/{tournament.code}")
    pupil.get_by_role("link", name="Enter a bot").tap()
    written(pupil)
    write(pupil, BROKEN)
    pupil.get_by_label("Your name").fill("Bo")
    assert_sound(pupil)
    pupil.get_by_role("button", name="Enter this bot").tap()
    expect(pupil.get_by_text("Your bot is in, as Bo")).to_be_visible()
    projector.goto(f"/t/{tournament.code}/projector")

    tournament.next(1).ok()

    expect(pupil.get_by_text("AttributeError")).to_be_visible()
    expect(projector.locator(".featured__stage .reveal")).to_be_visible()
    shown = projector.locator("#featured .board-heading span")
    expect(shown).not_to_have_text(shown.inner_text())
    assert_sound(projector)


def test_a_paste_that_is_too_long_is_named_and_never_hides_later_work(new_page):
    page = new_page()
    page.goto("/bots/")
    write(page, "# long\n" * 3_000)
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.locator("#outcome")).to_contain_text("at most 20,000 characters")
    page.reload()
    assert len(written(page)) == 21_000

    page.locator(".ace_scroller").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("if a:\nb\nelse:\nc")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()

    assert written(page) == "if a:\n    b\nelse:\n    c"
