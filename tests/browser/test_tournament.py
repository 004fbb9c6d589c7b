from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    REVIEW_MS,
    assert_sound,
    bid,
    expect_round,
    play_rounds,
    press_by_keyboard,
)


def test_an_evening_from_the_form_to_the_podium(new_page):
    organiser, ada, bo = new_page(viewport=DESKTOP), new_page(), new_page()
    organiser.goto("/")
    press_by_keyboard(organiser.get_by_role("link", name="Hold a tournament"))
    organiser.wait_for_url("**/t/")
    assert_sound(organiser)
    organiser.get_by_label("Name", exact=True).fill("Friday")
    organiser.keyboard.press("Enter")
    code = organiser.locator(".code").inner_text()
    assert_sound(organiser)
    organiser.goto(f"/t/{code}/projector")

    for page, name in ((ada, "Ada"), (bo, "Bo")):
        page.goto("/")
        page.get_by_label("Code or invite link").fill(code)
        page.keyboard.press("Enter")
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(organiser.get_by_text(name, exact=True)).to_be_visible()
    press_by_keyboard(bo.get_by_role("button", name="Sit out"))
    press_by_keyboard(bo.get_by_role("button", name="I’m back"))
    expect(bo.get_by_text("You are in")).to_be_visible()
    assert_sound(bo), assert_sound(organiser)
    organiser.get_by_role("button", name="Start round 1").dblclick()

    expect(ada.get_by_text("Starts in")).to_be_visible()
    bo.goto(f"/t/{code}")  # as after a locked phone
    expect(organiser.locator(".floor").get_by_text("choosing…")).to_have_count(2)
    assert_sound(organiser)
    for number in range(1, 12):
        play_rounds(ada, [number])
        expect_round(bo, number)
        bid(bo, number % 11 + 1)
    expect(ada.get_by_role("heading", name="Standings")).to_be_visible()
    assert_sound(ada)

    press_by_keyboard(organiser.get_by_role("button", name="Next round"))
    for page in (ada, bo):
        expect_round(page, 1)
    for path in ("control", "results", "manage"):
        organiser.goto(f"/t/{code}/{path}")
        assert_sound(organiser)
    press_by_keyboard(organiser.get_by_text("End the tournament"))
    press_by_keyboard(organiser.get_by_role("button", name="End it now"))
    organiser.wait_for_url(f"**/t/{code}")
    for page in (ada, bo):
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Leave the match").click()
        page.wait_for_url(f"**/t/{code}")

    expect(organiser.get_by_role("list", name="Podium")).to_contain_text("Points: ")
    ada.reload()
    expect(ada.get_by_role("heading", name="What everybody played")).to_be_visible()
    expect(ada.get_by_text("What perfect play would have bid")).to_be_visible(timeout=REVIEW_MS)
    assert_sound(ada)
