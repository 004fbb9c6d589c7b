"""Every release must open, whole, the database of every release before it."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.support.api import Api
from tests.support.server import eventually

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


def signed_in(server, name, password):
    """Gives a function that fetches a page as that player."""
    browser = build_opener(HTTPCookieProcessor())

    def fetch(path, form=None):
        with browser.open(server.url + quote(path), form and urlencode(form).encode()) as page:
            return page.read().decode()

    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', fetch("/accounts/login/"))[1]
    fetch(
        "/accounts/login/", {"username": name, "password": password, "csrfmiddlewaretoken": token}
    )
    return fetch


def holds(now, then):
    """Whether everything that was there still is. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_migrates_and_opens_whole(new_server, dump):
    facts = json.loads(dump.with_suffix(".json").read_text())
    server = new_server(DATABASE_URL="")
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))

    api = Api(server.start().url)

    for log in facts["logs"]:
        assert holds(api.log(log["code"]), log)
    finished = facts["logs"][0]["code"]
    # Reviews that a release stored are worked out again, by today's rules.
    eventually(lambda: "Turning point" in api.get(f"/replay/{finished}").ok(), 120)
    for code, token in facts["tokens"].items():
        state = api.get(f"/api/matches/{code}/state", token=token).ok()
        move = {"round": state["round"], "card": state["you"]["hand"][0]}
        assert api.post(f"/api/matches/{code}/move", move, token=token).status == 200
    fetch = signed_in(server, "zoë", facts["password"])
    assert all(str(fact) in fetch("/players/Zoë/") for fact in (finished, facts["rating"]))
    assert re.search(r'href="/bidder/sales/[\w-]+/"', fetch("/bidder/sales/"))
    for path, text in facts.get("pages", {}).items():
        assert text in fetch(path)
    for tournament in facts.get("tournaments", ()):
        assert holds(api.get(f"/api/tournaments/{tournament['code']}").ok(), tournament)
    checked = server.manage("check_matches").stdout
    assert f"Matches checked: {facts.get('matches', 4)}. All agree" in checked
    assert "Ratings corrected: 0. Seats corrected: 0." in server.manage("rebuild_ratings").stdout


def test_whatever_was_waiting_at_the_upgrade_carries_on(new_server):
    server, here = new_server(DATABASE_URL=""), Path(__file__).parent
    met, rematch = "4TW5Q", "6FRPG"
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as database:
        for dump in ("1.1.0.sql", "waits/1.1.0.sql"):
            database.executescript((here / dump).read_text(encoding="utf-8"))
        with database:  # or it would have stood idle since the sample was made
            keep = "UPDATE matches_match SET due_at = '2999-01-01 00:00:00' WHERE code = ?"
            database.execute(keep, [rematch])
        api = Api(server.start().url)

        assert api.state(met)["status"] == "playing"
        assert "Waiting for curl." in api.get(f"/m/{rematch}").ok()
        assert api.join(rematch).state()["status"] == "playing"
        wins = database.execute("SELECT earlier_wins FROM matches_seat WHERE name = 'Moth'")
        assert wins.fetchall() == [(1,)]
        eventually(lambda: not database.execute("SELECT * FROM axes_accessattempt").fetchall())


def test_a_sign_in_and_a_deletion_that_the_upgrade_cut_short_are_finished(new_server):
    server = new_server(DATABASE_URL="")
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as database:
        database.executescript(DUMPS[1].read_text(encoding="utf-8"))

        def column(query):
            return [row[0] for row in database.execute(query)]

        [zoe] = column("SELECT id FROM lobby_user WHERE username = 'Zoë'")
        guest = column("SELECT guest_digest FROM matches_seat WHERE guest_digest NOT NULL")[0]
        seats = column(f"SELECT id FROM matches_seat WHERE guest_digest = '{guest}'")
        with database:
            database.execute(
                "INSERT INTO lobby_user (id, password, is_superuser, first_name, last_name, email,"
                " is_staff, is_active, date_joined, username, name_key)"
                " VALUES (99, '', 0, '', '', '', 0, 1, '2026-01-01', 'Bo', 'bo')"
            )
            database.execute("INSERT INTO lobby_handover VALUES (?, 99)", [guest])
            database.execute("INSERT INTO lobby_deletion VALUES (?)", [zoe])

        server.start()

        eventually(lambda: not column("SELECT id FROM matches_job"))
        assert column("SELECT id FROM matches_seat WHERE user_id = 99") == seats
        assert zoe not in column("SELECT id FROM lobby_user")
        assert not column("SELECT id FROM auth_permission WHERE codename = 'add_deletion'")
        assert "Zoë" not in column("SELECT name FROM matches_seat")
