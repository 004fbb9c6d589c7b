"""Accounts, as people meet them in a browser."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browser import assert_sound, bid, expect_round, play_rounds, quick_play

PASSWORD = "paper moon 47"


def fresh(name):
    return f"{name} {uuid.uuid4().hex[:5]}"


def choose_from_menu(page, item):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("navigation", name="Site").get_by_text(item).click()


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    expect(page.get_by_role("button", name="Sign out", include_hidden=True)).to_be_attached()


def test_a_guest_plays_signs_up_in_mid_match_and_finds_it_in_their_history(new_page):
    page, name = new_page(), fresh("Zoë")
    code = quick_play(page, "Firefly")
    play_rounds(page, range(1, 3))

    choose_from_menu(page, "Sign in")
    expect(page).to_have_title(re.compile("^Sign in"))
    assert_sound(page)
    page.get_by_role("link", name="Sign up").click()
    assert_sound(page)
    sign_up(page, name)
    play_rounds(page, range(3, 12))
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()

    choose_from_menu(page, name)
    matches = page.get_by_role("region", name="Matches")
    expect(matches.get_by_role("listitem")).to_have_text(
        [re.compile(r"with .* against\s+Firefly", re.S)]
    )
    expect(page.get_by_role("region", name="Bidder")).to_contain_text("No sale is saved yet")
    expect(page.get_by_text("How readable are you?")).to_be_visible()
    assert_sound(page)
    with page.expect_download() as download:
        matches.get_by_role("link", name="Export as CSV").click()
    assert code in download.value.path().read_text(encoding="utf-8")
    matches.get_by_role("link", name="Replay").click()
    expect(page).to_have_url(re.compile(f"/replay/{code}"))


def test_signing_out_clears_the_other_tabs_of_a_shared_computer(new_page, api):
    page = new_page()
    page.goto("/accounts/signup/")
    sign_up(page, fresh("Sam"))
    code = api.create().code
    table = page.context.new_page()
    table.goto(f"/m/{code}")
    table.get_by_role("button", name=re.compile("Take a seat|Join")).click()
    expect_round(table, 1)
    bid(table, 7)

    with table.expect_event("load"):
        choose_from_menu(page, "Sign out")

    expect_round(table, 1)
    expect(table.get_by_role("radio")).to_have_count(0)
    expect(table.get_by_role("link", name="Sign in", include_hidden=True)).to_be_attached()
    expect(page.get_by_text("You are signed out.")).to_be_visible()
    expect(page.get_by_text("You have a seat")).to_have_count(0)


def test_a_registered_agent_plays_resumes_is_rated_and_is_revoked(new_page, api):
    page, name = new_page(), fresh("Robot")
    page.goto("/accounts/signup/?next=/accounts/agents/")
    sign_up(page, fresh("Owner"))
    page.get_by_label("Agent’s name").fill(name)
    page.get_by_role("button", name="Register").click()
    key = page.get_by_label("API key").input_value()
    assert_sound(page)
    page.reload()
    expect(page.get_by_label("API key")).to_have_count(0)
    expect(page.locator(".errorlist")).to_have_count(0)

    first = ApiSeat(api, api.post("/api/matches", {"bots": ["random"]}, token=key).ok())
    first.move(1, 5, wait=30).ok()
    resumed = ApiSeat(api, api.post(f"/api/matches/{first.code}/join", token=key).ok())
    assert (resumed.number, resumed.first_state["round"]) == (first.number, 2)
    resumed.token = key
    assert resumed.play_out()["seats"][0]["name"] == name

    page.goto("/leaderboard/?kind=agents")
    assert_sound(page)
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("link", name=f"Replay of match {first.code}")).to_be_visible()
    expect(page.get_by_role("img", name="in 1 rated match")).to_be_visible()
    assert_sound(page)

    page.get_by_role("link", name="Agents").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("no working key")).to_be_visible()
    assert api.post("/api/matches", token=key).refusal == (401, "bad_token")
    assert resumed.move(1, 5).refusal == (401, "bad_token")
    page.get_by_role("link", name="Delete agent").click()
    expect(page.get_by_role("heading", name=f"Delete {name}")).to_be_visible()
    assert_sound(page)


def test_the_pages_that_look_after_an_account_are_accessible(new_page, server):
    page, email = new_page(), f"{uuid.uuid4().hex}@example.org"
    page.goto("/accounts/signup/")
    page.get_by_label("E-mail").fill(email)
    sign_up(page, name := fresh("Ida"))
    for path in ("", "password/", "email/", "delete/", "forgotten/"):
        assert page.goto(f"/accounts/{path}").ok
        assert_sound(page)

    expect(page.get_by_role("heading", name="Ask the admin for a link")).to_be_visible()

    promote = f"User.objects.filter(email={email!r}).update(is_staff=True, is_superuser=True)"
    server.manage("shell", "-c", promote)
    page.goto(f"/admin/lobby/user/?q={email}")
    page.get_by_role("link", name=name).click()
    page.get_by_role("link", name="Give a one-time link").click()
    page.get_by_role("button", name="Make the link").click()
    link = page.locator("#reset-link").inner_text()
    assert_sound(page)
    assert "/accounts/reset/" not in server.log
    page = new_page()
    page.goto(link)
    expect(page.get_by_role("heading", name="Choose a new password")).to_be_visible()
    assert_sound(page)
