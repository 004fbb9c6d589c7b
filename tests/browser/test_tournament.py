from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_sound, bid, expect_round, play_rounds


def test_an_evening_from_the_form_to_the_podium(new_page):
    organiser, ada, bo = new_page(viewport=DESKTOP), new_page(), new_page()
    organiser.goto("/")
    organiser.get_by_role("link", name="Hold a tournament").click()
    assert_sound(organiser)
    organiser.get_by_label("Name").fill("Friday")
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
    assert_sound(bo), assert_sound(organiser)
    organiser.get_by_role("button", name="Start round 1").dblclick()

    expect(ada.get_by_text("Starts in")).to_be_visible()
    bo.goto(f"/t/{code}")  # as after a locked phone
    expect(organiser.get_by_text("to bid")).to_have_count(2)
    assert_sound(organiser)
    for number in range(1, 12):
        play_rounds(ada, [number])
        expect_round(bo, number)
        bid(bo, number % 11 + 1)
    expect(ada.get_by_role("heading", name="Standings")).to_be_visible()
    assert_sound(ada)

    organiser.get_by_role("button", name="Next round").click()
    for page in (ada, bo):
        expect_round(page, 1)
    organiser.goto(f"/t/{code}/manage")
    assert_sound(organiser)
    organiser.get_by_text("End the tournament").click()
    organiser.get_by_role("button", name="End it now").click()
    for page in (ada, bo):
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Leave the match").click()
        page.wait_for_url(f"**/t/{code}")

    expect(organiser.get_by_role("list", name="Podium")).to_contain_text("1st")
    ada.reload()
    expect(ada.get_by_role("heading", name="What the room played")).to_be_visible()
    assert_sound(ada)
