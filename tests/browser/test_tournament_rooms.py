"""A tournament in an untidy room."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_sound, bid, expect_round
from tests.support.server import eventually
from tests.support.tournaments import ApiTournament

COUNT_WAKE_LOCKS = """
window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {
  value: { request: async () => (locks++, { release: () => locks-- }) },
});"""

# Words that are split over two lines, and boxes that their text runs out of.
MANGLED = """(selector) => [...document.querySelectorAll(selector)].flatMap((box) => {
  const text = (box.querySelector("bdi") ?? box).firstChild;
  const split = [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  });
  return split.length || box.scrollWidth > box.clientWidth + 1 ? [text.data] : [];
})"""


@pytest.fixture
def tournament(api):
    return ApiTournament(api, name="Friday", turn_ms=600_000)


def join(page, tournament, name):
    page.goto(f"/t/{tournament.code}")
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_text("You are in")).to_be_visible()
    return page


def take_control(page, tournament, route):
    page.goto(f"/t/{tournament.code}/control#{tournament.token}")
    page.get_by_role("button", name="Take control").click()
    page.wait_for_url(f"**/t/{tournament.code}")
    page.goto(f"/t/{tournament.code}/{route}")
    return page


def test_any_page_takes_an_entrant_to_the_table_but_loses_nothing_typed(new_page, tournament):
    reader, writer = join(new_page(), tournament, "Ada"), join(new_page(), tournament, "Bo")
    reader.goto("/rules/")
    writer.goto("/accounts/signup/")
    writer.get_by_label("Name", exact=True).press_sequentially("Bo")

    tournament.next(1).ok()

    expect_round(reader, 1)
    call = writer.get_by_role("link", name="Go to your table")
    expect(call).to_be_in_viewport()
    expect(writer.get_by_label("Name", exact=True)).to_have_value("Bo")
    assert_sound(writer)
    call.click()
    expect_round(writer, 1)


def test_manage_is_live_and_a_hurry_a_removal_and_its_undoing_reach_the_table(new_page, tournament):
    ada, organiser = (
        join(new_page(), tournament, "Ada"),
        take_control(new_page(), tournament, "manage"),
    )
    tournament.enter("Bo")
    organiser.get_by_role("button", name="Start round 1").click()
    expect_round(ada, 1)
    bid(ada, 1)
    expect(organiser.get_by_text("Waiting for Bo", exact=True)).to_be_visible()

    organiser.get_by_role("button", name="Hurry table 1").click()
    expect(ada.get_by_text("Hurry!")).to_be_visible()
    tournament.bid_once()
    expect(organiser.get_by_text("round 2 of 11")).to_be_visible()
    expect(ada.get_by_text("Hurry!")).to_be_hidden()

    organiser.get_by_role("link", name="Ada").click()
    assert_sound(organiser)
    organiser.get_by_role("button", name="Remove").click()
    expect(ada.get_by_text("The organiser has removed you")).to_be_in_viewport()
    expect(ada.locator("form.hand")).to_be_hidden()
    assert_sound(ada), assert_sound(organiser)

    organiser.get_by_role("button", name="Undo the removal of Ada").click()
    expect(ada.get_by_text("The organiser has removed you")).to_be_hidden()
    tournament.bid_once()
    expect(ada.get_by_role("button", name="Choose a card")).to_be_visible()


def test_the_waiting_page_and_the_projector_keep_the_screen_awake(new_page, tournament):
    phone, projector = new_page(), new_page(viewport=DESKTOP)
    for page, route in ((phone, ""), (projector, "projector")):
        page.add_init_script(COUNT_WAKE_LOCKS)
        page.goto(f"/t/{tournament.code}/{route}")
    assert [page.evaluate("locks") for page in (phone, projector)] == [0, 1]

    join(phone, tournament, "Ada")
    eventually(lambda: phone.evaluate("locks") == 1)

    tournament.post("finish", token=tournament.token).ok()
    eventually(lambda: phone.evaluate("locks") == 0)


@pytest.mark.parametrize("pupil", ["Pupil", "Alexandria Featherstonehaugh Smythe"])
def test_the_projector_holds_a_class_on_one_screen_with_whole_names(new_page, tournament, pupil):
    long_names = "Christopher M", "Christopher P", "Maximiliana Featherstonehaugh"
    tournament.enter(*long_names, *(f"{pupil} {number}" for number in range(29))).next(1).ok()
    projector = take_control(new_page(viewport=DESKTOP), tournament, "projector")

    for width, height in ((1024, 768), (1280, 720), (1920, 1080)):
        projector.set_viewport_size({"width": width, "height": height})
        expect(projector.locator(".board li")).to_have_count(32)
        assert projector.evaluate(MANGLED, ".board li > *, .floor bdi") == []
        for last in (".board li", ".floor li", ".door"):
            expect(projector.locator(last).last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "names", [("Christopher M", "Featherstonehaugh"), ("Christopherson", "Maximiliana P")]
)
def test_no_name_on_the_podium_is_broken(new_page, server, api, names):
    tournament = ApiTournament(api, rounds=1, seats=3).enter(*names, "Bartholomew")
    tournament.next(1).ok()
    [table] = tournament.play()["tables"]
    # As if the projector had played the match out already.
    long_ago = (
        f"Match.objects.filter(code='{table['code']}').update(started_at='2001-01-01 00:00Z')"
    )
    server.manage("shell", "-c", long_ago)
    page = new_page()

    for route, size in (("", PHONE), ("projector", DESKTOP)):
        page.set_viewport_size(size)
        page.goto(f"/t/{tournament.code}/{route}")
        expect(page.locator(".podium__name")).to_have_count(3)
        assert page.evaluate(MANGLED, ".podium__name") == []
        assert_sound(page)
