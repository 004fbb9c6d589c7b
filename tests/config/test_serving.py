"""What departs from Django's own serving acts as that does."""

import json
import sqlite3
from contextlib import closing

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.core.handlers.asgi import ASGIHandler

from config.asgi import application
from lobby import downloads
from tests.support.accounts import played, player
from tests.support.api import FORM, Api
from tests.support.tables import guest, table


@async_to_sync
async def ask(handler, method, path, body=b"", host=b"localhost"):
    caller = HttpCommunicator(handler, method, path, body, [(b"host", host)])
    caller.scope["client"] = ("127.0.0.1", 1)
    await caller.send_input({"type": "http.request", "body": body})
    answer = await caller.receive_output(30) | {"body": b"", "more_body": True}
    while answer.pop("more_body"):
        part = await caller.receive_output(30)
        answer |= {
            "body": answer["body"] + part.get("body", b""),
            "more_body": part.get("more_body"),
        }
    await caller.wait(30)
    return answer


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("method", "path", "options", "status"),
    [
        ("GET", "/rules/", {}, 200),
        ("GET", "/rules", {}, 301),
        ("GET", "/rules/", {"host": b"other.invalid"}, 400),
        ("POST", "/m/CODE/join", {}, 403),
        ("GET", "/m/22222", {}, 404),
        ("GET", "/api/matches", {}, 200),
        ("HEAD", "/api/matches", {}, 200),
        ("HEAD", "/api/matches/CODE/log", {}, 200),
        ("GET", "/api/matches", {"host": b"other.invalid"}, 400),
        ("GET", "/api/matches?limit=some", {}, 400),
        ("GET", "/api/matches/22222/state", {}, 404),
        ("GET", "/api/nothing", {}, 404),
        ("DELETE", "/api/matches", {}, 405),
        ("POST", "/api/matches/CODE/move", {"body": b'{"round": 1, "card": 1}'}, 401),
    ],
)
def test_a_request_is_answered_as_djangos_own_handler_answers_it(method, path, options, status):
    path = path.replace("CODE", table(guest(), seats=2))

    ours, stock = (ask(each, method, path, **options) for each in (application, ASGIHandler()))

    assert ours["status"] == stock["status"] == status
    ours_headers, stock_headers = dict(ours["headers"]), dict(stock["headers"])
    if not path.startswith("/api/"):
        assert ours_headers.keys() - {b"Date"} == stock_headers.keys()
    elif stock_headers[b"Content-Type"] == b"application/json":
        assert json.loads(ours["body"]) == json.loads(stock["body"])
        assert ours_headers[b"X-Content-Type-Options"] == stock_headers[b"X-Content-Type-Options"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.filterwarnings("error:StreamingHttpResponse must consume")
def test_a_download_is_streamed_and_is_never_whole_in_memory(monkeypatch):
    played(player("Ada"), guest(), rounds=1)
    whole = ask(application, "GET", "/players/Ada/matches.csv")
    monkeypatch.setattr(downloads, "CHUNK_LENGTH", 10)

    streamed = ask(application, "GET", "/players/Ada/matches.csv")

    assert b"Content-Length" in dict(whole["headers"]).keys() - dict(streamed["headers"])
    assert streamed["body"] == whole["body"]


@pytest.mark.parametrize("path", ["/", "/api/matches", "/api/nothing", "/static/img/storm.svg"])
def test_every_answer_has_a_date(api, path):
    assert api.request("HEAD", path).headers["Date"].endswith(" GMT")


def test_an_oversized_form_and_a_session_that_cannot_be_saved_leave_no_traceback(new_server):
    server = new_server(DATABASE_URL="", DJANGO_SETTINGS_MODULE="tests.server_settings").start()
    api = Api(server.url)
    account = b"username=Ada&password1=paper+moon+47&password2=paper+moon+47"
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3", isolation_level=None)) as db:
        db.execute(
            "CREATE TRIGGER refuse BEFORE UPDATE ON django_session "
            "BEGIN SELECT abs(-9223372036854775808); END"
        )

    unsaved = api.post("/accounts/signup/", account, headers=FORM)
    oversized = api.post("/tables/new/", b"name=" + b"x" * 300_000, headers=FORM)

    assert (unsaved.status, unsaved.headers["Retry-After"], oversized.status) == (503, "1", 400)
    assert "Traceback" not in server.log
