"""Nothing in a request chooses the host or the prefix of a link."""

from websockets.sync.client import connect

STEERING = {"Daphne-Root-Path": ".other.invalid", "X-Forwarded-Host": "other.invalid"}


def test_pages_the_api_and_sockets_ignore_a_prefix_from_a_header(server, api):
    code = api.post("/api/matches", headers=STEERING).ok()["code"]
    url = f"ws://127.0.0.1:{server.port}/m/{code}/socket"

    with connect(url, additional_headers=STEERING) as socket:
        pushed = socket.recv(timeout=30)

    assert f'action="/m/{code}/join"' in pushed
    for path in (f"/m/{code}", "/bots/", "/api/docs", "/api/openapi.json"):
        assert "other.invalid" not in str(api.get(path, headers=STEERING).ok())
