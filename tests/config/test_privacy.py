"""The privacy page is true of the code. Whatever begins to keep something new fails here."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from lobby import matchmaking
from lobby.accounts import lockout
from tests.lobby.accounts.test_nothing_is_left import tables_that_hold
from tests.support.accounts import sign_in, sign_up
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db

ADDRESS = "192.0.2.77"
NEW_TABLE = {"name": "Ada", "seats": 2, "turn_ms": 45000}
PACKAGES = ("bidder", "config", "lobby", "matches", "replay")
# By the heading that tells of them.
ROWS = {
    "Matches and tournaments": "Match Seat Move Event Analysis Tournament Entrant Table Booking",
    "Your account, if you make one": "User Rating RatingChange Agent AgentKey Sale",
    "Puzzles": "PuzzlePick",
    "Bots that you write here": "Version Report Program Memory",
    "Reports, blocks and removals": "PlayerReport Block Removal Leaver",
    "Looking for an opponent": "Seeker",
    "Your network address": "AccessAttempt",
    "What an admin has done": "LogEntry",
    "sessionid": "Session",
}
ABOUT_NOBODY = "Audience ContentType FlatPage Group Heartbeat Job Permission Site"
NEVER_WRITTEN = "AccessAttemptExpiration AccessFailureLog AccessLog"


@pytest.fixture
def page():
    return Client().get("/privacy/").text


def found_in(pattern, folders, files):
    paths = (path for folder in folders for path in (ROOT / folder).rglob(files))
    return {
        each for path in paths for each in re.findall(pattern, path.read_text(encoding="utf-8"))
    }


def cookie_days(page):
    rows = re.findall(
        r'<th scope="row" translate="no">(\w+)</th>.*<td class="number">(\d+)</td>', page
    )
    return {name: int(days) for name, days in rows}


def test_it_tells_of_every_kind_of_row(page):
    told = " ".join([*ROWS.values(), ABOUT_NOBODY, NEVER_WRITTEN]).split()

    assert sorted(model.__name__ for model in apps.get_models()) == sorted(told)
    assert [heading for heading in ROWS if f">{heading}<" not in page] == []


def test_it_names_every_cookie_in_the_code(page):
    named = found_in(r'(?m)^\w*COOKIE = "(\w+)"', PACKAGES, "*.py")

    assert named | {"sessionid", "bidder", "csrftoken", "messages", "django_language"} == set(
        cookie_days(page)
    )


def test_each_cookie_that_a_visit_sets_lasts_as_long_as_it_says(client, page):
    client.post("/language/", {"language": "en-gb"})
    client.post("/tables/new/", NEW_TABLE)
    form = {"name": "4B", "format": "swiss", "seats": 2, "turn_ms": 45000, "entry": "people"}
    client.post("/t/", form, follow=True)
    lives = {name: each["max-age"] for name, each in client.cookies.items()}
    sign_up(client, "Ada")
    lives = {name: each["max-age"] for name, each in client.cookies.items()} | lives

    days = {
        re.sub(r"(_sessionid)?_[0-9a-f]{8}$", "", name): round((life or 0) / 86_400)
        for name, life in lives.items()
    }

    assert days | {"utc_offset": 365} == cookie_days(page)


def test_it_tells_of_all_that_scripts_store(page):
    scripts = (ROOT / "static" / "js").rglob("*.js")
    storing = re.compile(r"localStorage|sessionStorage|indexedDB|document\.cookie =|caches\.open")
    keys = [*re.findall(r'data-stored="(.+?)"', page), "utc_offset=", "bidder-"]

    sources = {path: path.read_text(encoding="utf-8") for path in scripts}
    storers = {name: source for name, source in sources.items() if storing.search(source)}

    assert [
        name for name, source in storers.items() if not any(key in source for key in keys)
    ] == []
    assert [key for key in keys if key not in str(storers)] == []


def test_an_address_is_stored_only_after_a_wrong_password_and_briefly(time_machine):
    client = Client(REMOTE_ADDR=ADDRESS)
    sign_up(client, "Ada")
    assert client.post("/tables/new/", NEW_TABLE).status_code == 302
    assert tables_that_hold(ADDRESS) == set()

    sign_in(Client(REMOTE_ADDR=ADDRESS), "Ada", "a wrong password")
    assert tables_that_hold(ADDRESS) == {AccessAttempt._meta.db_table}

    # The step runs every minute.
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    lockout.clear_expired()
    assert tables_that_hold(ADDRESS) == set()


def test_the_times_that_it_gives_in_words_are_the_codes():
    windows = found_in(r"\bRate\(\s*\".*?\",\s+[\d_]+,\s+([^,)]+)", PACKAGES, "*.py")

    assert max(map(int, windows)) == 60 * 60
    assert timedelta(hours=1) == matchmaking.KEPT


def test_it_says_whether_this_server_sends_mail(client, settings):
    assertContains(client.get("/privacy/"), "through this site’s mail service")

    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

    assertContains(client.get("/privacy/"), "this site sends no mail")
