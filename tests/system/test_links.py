"""Nothing in a request chooses the host or the prefix of a link."""

import re

from websockets.sync.client import connect

from tests.support.api import FORM, Api

STEERING = {"Daphne-Root-Path": ".other.invalid", "X-Forwarded-Host": "other.invalid"}


def test_a_reset_link_leads_to_this_site_whatever_the_headers(new_server):
    server = new_server(PUBLIC_URL="http://play.example.org").start()
    api = Api(server.url)
    account = b"username=Ada&password1=paper+moon+47&password2=paper+moon+47&email=a@example.org"
    api.post("/accounts/signup/", account, headers=FORM)

    sent = api.post("/accounts/forgotten/", b"email=a@example.org", headers=FORM | STEERING)

    assert sent.headers["Location"] == "/accounts/forgotten/sent/"
    assert re.findall(r"(\S+)/accounts/reset/", server.log) == ["http://play.example.org"]


def test_pages_the_api_and_sockets_ignore_a_prefix_from_a_header(server, api):
    code = api.post("/api/matches", headers=STEERING).ok()["code"]
    url = f"ws://127.0.0.1:{server.port}/m/{code}/socket"

    with connect(url, additional_headers=STEERING) as socket:
        pushed = socket.recv(timeout=30)

    assert f'action="/m/{code}/join"' in pushed
    for path in (f"/m/{code}", "/bots/", "/api/docs", "/api/openapi.json"):
        assert "other.invalid" not in str(api.get(path, headers=STEERING).ok())
