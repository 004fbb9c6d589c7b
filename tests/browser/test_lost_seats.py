"""Whoever loses a seat is told, and sees no more of it."""

import uuid

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import NETWORK_ERRORS, bid, expect_round, sit_at, table_code


def submit(page, path, button, **fields):
    page.goto(path)
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    page.get_by_role("button", name=button).click()
    page.wait_for_url(lambda url: path not in url)


def sign_up(page):
    name = uuid.uuid4().hex
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(page, "/accounts/signup/", "Create my account", username=name, **passwords)
    return name


def test_a_changed_password_makes_another_device_a_spectator_at_once(new_page, api):
    agent, laptop, phone = api.create(), new_page(), new_page()
    name = sign_up(laptop)
    submit(phone, "/accounts/login/", "Sign in", username=name, password=PASSWORD)
    sit_at(laptop, agent.code)
    phone.goto(laptop.url)
    expect(phone.get_by_text("Choose a card")).to_be_visible()

    new = {"new_password1": "brand new moon", "new_password2": "brand new moon"}
    other_tab = laptop.context.new_page()
    submit(other_tab, "/accounts/password/", "Save the password", old_password=PASSWORD, **new)

    expect(phone.get_by_text("Your sign-in has ended")).to_be_visible()
    laptop.wait_for_timeout(2000)  # for its own socket, which had the old cookie too
    bid(laptop, 7)
    expect(laptop.get_by_text("Your 7 is sealed")).to_be_visible()
    expect(phone.locator(".seat-1.seat")).to_contain_text("Has bid")
    expect(phone.locator(".card")).to_have_count(0)

    phone.get_by_role("link", name="Sign in again").click()
    submit(phone, phone.url, "Sign in", username=name, password="brand new moon")
    expect(phone.get_by_text("Your 7 is sealed")).to_be_visible()


def test_a_new_password_whose_answer_is_lost_leads_on(new_page, network):
    page = new_page(base_url=network.url, expected=NETWORK_ERRORS)
    name = sign_up(page)
    page.goto("/accounts/password/")
    page.fill("[name=old_password]", PASSWORD)
    for field in ("new_password1", "new_password2"):
        page.fill(f"[name={field}]", "brand new moon")

    network.befall("/accounts/password/", "cut")
    page.get_by_role("button", name="Save the password").click()
    expect(page.get_by_role("heading", name="Change your password")).to_be_hidden()
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/")

    expect(other_tab.get_by_text("Your password is changed. Sign in with the new")).to_be_visible()
    submit(other_tab, other_tab.url, "Sign in", username=name, password="brand new moon")
    expect(other_tab.get_by_role("heading", name="Your account")).to_be_visible()


def test_a_slow_answer_to_a_new_password_gives_the_seat_back(new_page, network, api):
    page = new_page(base_url=network.url)
    sign_up(page)
    sit_at(page, api.create().code)
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/password/")
    other_tab.fill("[name=old_password]", PASSWORD)
    for name in ("new_password1", "new_password2"):
        other_tab.fill(f"[name={name}]", "brand new moon")

    network.befall("/accounts/password/", "hold")
    # The table looks once more by itself, with the cookie that has just ended.
    with page.expect_response(lambda response: "/regions?" in response.url):
        other_tab.get_by_role("button", name="Save the password").click(no_wait_after=True)
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
    network.let_go.set()

    bid(page, 7)
    expect(page.get_by_text("Your 7 is sealed")).to_be_visible()
    expect(page.get_by_text("Your sign-in has ended")).to_be_hidden()


def test_a_suspension_in_another_process_is_a_leaving_that_the_player_is_told_of(
    new_page, server, api
):
    agent, page = api.create(), new_page()
    name = sign_up(page)
    sit_at(page, agent.code)

    suspend = f"user = User.objects.get(username={name!r}); user.is_active = False; user.save()"
    server.manage("shell", "-c", suspend)

    expect(page.get_by_text("An admin has suspended your account")).to_be_visible()
    assert agent.move(1, 1).ok()["rounds"][0]["auto"] == [1]
    expect_round(page, 2)


def test_whoever_the_host_removes_is_told(new_page):
    host, guest = new_page(), new_page()
    host.goto("/")
    host.get_by_role("button", name="Create a table").click()
    expect(host.get_by_text("Invite the others")).to_be_visible()
    guest.goto(f"/m/{table_code(host)}")
    guest.get_by_role("button", name="Take a seat").click()
    expect(guest.get_by_text("You have a seat")).to_be_visible()

    host.get_by_role("button", name="Remove").click()

    expect(guest.get_by_text("has removed you")).to_be_visible()


def test_two_servers_on_one_machine_keep_their_own_sign_ins(new_page, new_server, server):
    other = new_server(DJANGO_SETTINGS_MODULE="tests.server_settings").start()
    page = new_page()
    name = sign_up(page)

    page.goto(f"{other.url}/accounts/signup/")
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(page, f"{other.url}/accounts/signup/", "Create my account", username="Bo", **passwords)
    page.goto(f"{server.url}/accounts/")

    expect(page.locator("nav.site-nav")).to_contain_text(name)
