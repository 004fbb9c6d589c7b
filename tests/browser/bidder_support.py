"""Steps that Bidder's browser tests share."""

import json

from playwright.sync_api import expect

from tests.bidder.support import SALES

# Installing the service worker doubles the cost of a visit, so only its own tests allow it.
QUICK = {"service_workers": "block"}

# Staff, so that the admin's logout view can sign them out.
MAKE_SESSIONS = """
import json, uuid
from django.conf import settings
from django.contrib.auth import get_user_model
from django.test import Client

def session(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value

names = [f"bidder{{uuid.uuid4().hex[:8]}}" for _ in range({count})]
users = [get_user_model().objects.create_user(name, is_staff=True) for name in names]
cookie = settings.SESSION_COOKIE_NAME
print(json.dumps([[user.username, cookie, session(user), session(user)] for user in users]))
"""


class Account:
    """An account on a running server, which can sign in twice."""

    def __init__(self, server, name, cookie_name, *sessions):
        self.cookie_name = cookie_name
        self.url, self.name, self.sessions = server.url, name, list(sessions)

    def sign_in(self, page):
        cookie = {"name": self.cookie_name, "value": self.sessions.pop(), "url": self.url}
        page.context.add_cookies([cookie])


def new_accounts(server, count):
    made = server.manage("shell", "--no-imports", "-c", MAKE_SESSIONS.format(count=count))
    return [Account(server, *fields) for fields in json.loads(made.stdout)]


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    for box in page.locator("[type=password]").all():
        box.fill("paper lanterns at dusk")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/players/{name}/")


def sign_out(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    assert page.request.post("/admin/logout/", headers={"X-CSRFToken": cookies["csrftoken"]}).ok


def open_bidder(page, url="/bidder/"):
    page.goto(url)
    page.wait_for_selector("[data-ready]")
    return page


def wait_for_service_worker(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def part(page, within, name):
    return page.locator(f"{within} [data-part='{name}']")


def place(page, bid):
    slider = page.get_by_role("slider", name="Your bid")
    slider.fill(str(bid))
    slider.press("Enter")


def set_up(page, name, sold):
    """Puts a sale from the vectors on the page, with its first lots sold."""
    sale = SALES[name]
    so_far = {"bids": sale["bids"][:sold], "computerBids": sale["computerBids"][:sold]}
    put_on_page(page, sale | so_far)


def put_on_page(page, sale):
    page.evaluate(
        """async (sale) => {
          const folder = document.querySelector("script[src$='/play.js']").src;
          const { findAccount } = await import(new URL("account.js", folder));
          const { Player } = await import(new URL("player.js", folder));
          const player = new Player(findAccount()?.key);
          player.sale = sale;
          dispatchEvent(new StorageEvent("storage", { key: player.storeOf(sale).name }));
        }""",
        sale,
    )


def win_a_sale(page):
    set_up(page, "won", sold=4)
    place(page, 0)
    expect(page.get_by_role("heading", name="You won, 5 to 4")).to_be_visible()


def expect_record(page, size, wins, losses, best, against="classic"):
    cells = page.locator(f"#record-{against} [data-size='{size}'] td")
    expect(cells).to_have_text([str(wins), str(losses), str(best)])
