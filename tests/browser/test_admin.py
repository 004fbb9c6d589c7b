import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_sound, expect_round

PASSWORD = "paper lanterns glow"
NEW_TEACHER = f"""
import json

user = User.objects.create_superuser("Teacher", "t@a.test", {PASSWORD!r})
agent = Agent.objects.create(owner=user, name="Chalk")
agent.issue_key()
print(json.dumps(dict(user=user.pk, agent=agent.pk)))
"""

# One page for each template that no journey in these tests passes through.
OTHER_PAGES = [
    "/admin/",
    "/admin/lobby/user/",
    "/admin/lobby/user/{user}/change/",
    "/admin/lobby/user/{user}/password/",
    "/admin/lobby/user/{user}/delete/",
    "/admin/matches/agent/{agent}/change/",
    "/admin/tournaments/tournament/",
    "/accounts/login/",
    "/accounts/reset/MQ/expired/",
    "/accounts/agents/{agent}/delete/",
]


@pytest.fixture(scope="module")
def made(server):
    """The ids of a superuser called Teacher and of their agent."""
    return json.loads(server.manage("shell", "--verbosity", "0", "-c", NEW_TEACHER).stdout)


def log_in(page):
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


@pytest.mark.usefixtures("made")
def test_a_teacher_tidies_a_table_while_a_pupil_watches(new_page, api):
    code = api.create(name="Грубиян", seats=3).code
    pupil, teacher = new_page(), new_page(viewport=DESKTOP)
    pupil.goto(f"/m/{code}")

    teacher.goto("/admin/matches/match/?q=ГРУБ")
    assert_sound(teacher)
    log_in(teacher)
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

    teacher.get_by_role("link", name="Admin history").click()
    expect(teacher.get_by_text("Played the turn.")).to_be_visible()
    assert_sound(teacher)

    teacher.goto(f"/admin/matches/match/?q={code}")
    teacher.locator("#action-toggle").check()
    teacher.get_by_label("Action:").select_option("abandon")
    teacher.get_by_role("button", name="Go").click()
    expect(teacher.get_by_role("button", name="Abandon 1 table")).to_be_visible()
    assert_sound(teacher)
    teacher.get_by_role("button", name="Abandon 1 table").click()
    expect(pupil.get_by_role("heading", name="This match was abandoned")).to_be_visible()
    assert_sound(pupil)


def test_the_other_admin_and_account_pages_are_accessible_and_fit_a_phone(new_page, made):
    page = new_page()
    page.goto("/admin/")
    log_in(page)

    for path in OTHER_PAGES:
        assert page.goto(path.format(**made)).ok, path
        assert_sound(page)
