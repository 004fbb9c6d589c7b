"""What the manual tells people to paste, run as it is printed."""

import json
import os
import ssl
import subprocess
from functools import partial
from http.client import HTTPSConnection

import pytest
from websockets.sync.client import connect

from tests.support.api import Api
from tests.support.docs import code_block
from tests.support.programs import require_program
from tests.support.server import eventually, free_port, is_listening
from tests.support.tls import certify


def test_the_curl_loop_plays_a_match(server):
    require_program("curl"), require_program("jq")

    printed = subprocess.check_output(
        ["sh", "-e", "-c", code_block("api.md", "sh")], env=os.environ | {"BASE": server.url}
    )

    *rounds, result = map(json.loads, printed.splitlines()[1:])
    assert [resolved["bids"][0] for resolved in rounds] == list(range(1, 12))
    assert result["status"] == "finished"


def test_the_documented_state_has_the_fields_of_a_real_one(api):
    documented, real = json.loads(code_block("api.md", "json")), api.table()[0].state()

    assert documented.keys() == real.keys()
    assert documented["seats"][0].keys() == real["seats"][0].keys()


def public_settings():
    settings = dict(line.split("=") for line in code_block("deploy.md", "ini").splitlines())
    del settings["DATA_DIR"]
    return settings


def test_the_https_settings_pass_djangos_deployment_check(server):
    done = server.manage("check", "--deploy", "--fail-level", "WARNING", **public_settings())

    assert "no issues (2 silenced)" in done.stdout


@pytest.fixture
def proxied(new_server, tmp_path):
    """The port of nginx, a TLS context that trusts it, and the server behind it."""
    nginx = require_program("nginx", path="/usr/sbin")
    port = free_port()
    server = new_server(**public_settings() | {"PUBLIC_URL": f"https://127.0.0.1:{port}"}).start()
    certify(tmp_path)
    site = (
        code_block("deploy.md", "nginx")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace(":8895", f":{server.port}")
        .replace("/etc/ssl/lantern", str(tmp_path))
    )
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}"
        f"http {{ access_log access.log; {scratch} {site} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]) as proxy:
        try:
            eventually(lambda: is_listening(port))
            yield port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), server
        finally:
            proxy.terminate()


def test_the_nginx_configuration_carries_pages_moves_and_sockets(proxied):
    port, tls, _ = proxied
    site = f"https://127.0.0.1:{port}"
    api = Api(site, connect=partial(HTTPSConnection, context=tls))

    home = api.get("/")
    assert (home.status, "Secure" in home.headers["Set-Cookie"]) == (200, True)
    assert home.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "nginx" in api.post("/api/matches", b" " * 300_000).body
    seat = api.create(bots=["house"])
    with connect(f"wss://127.0.0.1:{port}/m/{seat.code}/socket", ssl=tls, origin=site) as pushes:
        assert seat.play_out()["status"] == "finished"
        while "Replay" not in pushes.recv(timeout=30):
            pass


def test_nginx_logs_no_reset_token_while_the_server_is_down(proxied, tmp_path):
    port, tls, server = proxied
    api = Api(f"https://127.0.0.1:{port}", connect=partial(HTTPSConnection, context=tls))
    server.stop()

    reset, rules = api.get("/accounts/reset/MQ/the-token/"), api.get("/rules/")

    assert (reset.status, rules.status) == (502, 502)
    assert reset.headers["Referrer-Policy"] == "strict-origin"
    for log in (tmp_path / "error.log", tmp_path / "access.log"):
        eventually(lambda log=log: "/rules/" in log.read_text())
        assert "the-token" not in log.read_text()
