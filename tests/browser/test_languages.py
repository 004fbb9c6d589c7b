"""The real translations, on the smallest phone."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser import tour
from tests.support.browser import assert_sound, press_by_keyboard, sit_at
from tests.support.tournaments import ApiTournament

SMALL_PHONE = {"width": 375, "height": 553}
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
MISFITS = """() => [
  ...[".clock", ".stake", ".hand__cards", ".hand__confirm"].filter((selector) => {
    const { top, bottom, left, right } = document.querySelector(selector).getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  }),
  ...[...document.querySelectorAll(".reveal, .first-round, .status, .seat__notes")]
    .filter((box) => box.scrollHeight > box.clientHeight + 2
      || box.scrollWidth > box.clientWidth + 2)
    .map((box) => box.innerText),
]"""


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_table_of_four_fits_and_its_hand_never_moves(new_page, api, language):
    page, places = new_page(locale=language, viewport=SMALL_PHONE), set()

    for screen in tour.a_match(page, api):
        if screen.startswith("the result"):
            break
        if screen.startswith("round"):
            page.evaluate("scrollTo(0, 0)")
            assert page.evaluate(MISFITS) == [], screen
            places.add(page.locator(".hand__cards").bounding_box()["y"])

    assert max(places) - min(places) < 1
    assert_sound(page)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_menu_fits_the_narrowest_desktop(new_page, language):
    page = new_page(locale=language, viewport={"width": 960, "height": 600})

    page.goto("/")

    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator(".brand bdi").evaluate("name => name.scrollHeight <= name.clientHeight + 2")


def test_a_player_changes_language_in_the_middle_of_a_match(new_page, api):
    page, other = new_page(locale="es"), api.create()
    page.goto(f"/m/{other.code}")
    page.get_by_role("button", name="Sentarse").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ronda 1 de 11")

    press_by_keyboard(page.get_by_role("button", name="Français"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Manche 1 sur 11")
    tour.bid(page, 5)
    other.move(1, 5).ok()

    expect(page.locator("#announcer")).to_contain_text("s’annulent")
    page.goto("/rules/")
    expect(page.locator("html")).to_have_attribute("lang", "fr")


def test_a_chosen_card_outlasts_a_change_of_language_and_is_not_bid(new_page, api):
    page, other = new_page(), api.create()
    sit_at(page, other.code)
    page.get_by_role("radio", name="7", exact=True).check()

    press_by_keyboard(page.get_by_role("button", name="Français"))

    expect(page.locator(".hand__confirm")).to_have_text("Miser 7")
    assert other.state()["seats"][1]["has_bid"] is False
    page.locator(".hand__confirm").click()
    assert other.move(1, 5, wait=30).ok()["rounds"][0]["bids"] == [5, 7]


def test_a_table_keeps_its_language_when_another_tab_changes_it(new_page, api):
    page, other = new_page(), api.create(auto_start=False)
    page.goto(f"/m/{other.code}")
    second_tab = page.context.new_page()
    second_tab.goto("/rules/")
    press_by_keyboard(second_tab.get_by_role("button", name="Français"))
    expect(second_tab.locator("html")).to_have_attribute("lang", "fr")

    with page.expect_response("**/join*") as answer:
        page.get_by_role("button", name="Take a seat").click()
    with page.expect_response("**/door/panel*") as panel:
        other.post("leave").ok()

    assert "You have a seat." in answer.value.text()
    assert "The door is open" in panel.value.text()


def test_an_organisers_link_survives_a_change_of_language(new_page, api):
    page, tournament = new_page(), ApiTournament(api)
    page.goto(f"/t/{tournament.code}/control#{tournament.token}")

    page.get_by_role("button", name="Español").click()

    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("#token")).to_have_value(tournament.token)
