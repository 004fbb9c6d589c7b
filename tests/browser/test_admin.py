from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_sound, expect_round

PASSWORD = "paper lanterns glow"


def test_a_teacher_tidies_a_table_while_a_pupil_watches(new_page, server, api):
    first_admin = ("createsuperuser", "--no-input", "--username", "Teacher", "--email", "t@a.test")
    server.manage(*first_admin, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    code = api.create(name="Грубиян", seats=3).code
    pupil, teacher = new_page(), new_page(viewport=DESKTOP)
    pupil.goto(f"/m/{code}")

    teacher.goto("/admin/matches/match/?q=ГРУБ")
    teacher.get_by_label("Username").fill("teacher")
    teacher.get_by_label("Password").fill(PASSWORD)
    teacher.get_by_role("button", name="Log in").click()
    expect(teacher.get_by_role("link", name=code)).to_be_visible()
    assert_sound(teacher)

    teacher.get_by_role("link", name=code).click()
    teacher.get_by_text("Replace the name").click()
    teacher.get_by_label("New name").fill("Polite")
    teacher.get_by_role("button", name="Rename").click()
    expect(pupil.get_by_text("Polite").first).to_be_visible()

    teacher.get_by_role("button", name="Fill with bots and start").click()
    expect_round(pupil, 1)
    teacher.get_by_role("button", name="Play the turn now").click()
    expect_round(pupil, 2)
    expect(teacher.get_by_text(f"Played the turn: {code}.")).to_be_visible()
    teacher.set_viewport_size(PHONE)
    teacher.get_by_text("Hand to a house bot").click()
    assert_sound(teacher)
