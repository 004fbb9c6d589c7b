"""What the manual tells people to paste, run as it is printed."""

import json
import os
import re
import ssl
import subprocess
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPSConnection
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.support.api import Api
from tests.support.docs import code_block
from tests.support.programs import require_program
from tests.support.server import ROOT, eventually, free_port, is_listening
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
    settings = dict(line.split("=") for line in code_block("internet.md", "ini").splitlines())
    del settings["DATA_DIR"]
    return settings


def test_the_https_settings_pass_djangos_deployment_check(server):
    done = server.manage("check", "--deploy", "--fail-level", "WARNING", **public_settings())

    assert "no issues (2 silenced)" in done.stdout


def server_behind(port, new_server):
    return new_server(**public_settings() | {"PUBLIC_URL": f"https://127.0.0.1:{port}"}).start()


# With these Caddy stays on loopback, signs its own certificate, and asks nobody to trust that.
CADDY_IN_A_TEST = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
"""


def assert_keeps_to_itself(config, port):
    apps = config["apps"]
    [listener], [policy] = apps["http"]["servers"].values(), apps["tls"]["automation"]["policies"]
    assert config["admin"]["disabled"]
    assert listener["listen"] == [f"127.0.0.1:{port}"]
    assert policy["issuers"] == [{"module": "internal"}]
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False


@pytest.fixture
def caddy(new_server, tmp_path):
    """The port of Caddy, a TLS context that trusts it, and the server behind it."""
    program, port = require_program("caddy"), free_port()
    server = server_behind(port, new_server)
    (tmp_path / "Caddyfile").write_text(
        code_block("internet.md", "caddyfile")
        .replace("{\n", CADDY_IN_A_TEST, 1)
        .replace(":8895", f":{server.port}")
        .replace("play.example.org", f"127.0.0.1:{port}")
    )
    env = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    adapted = subprocess.check_output([program, "adapt"], cwd=tmp_path, env=env)
    assert_keeps_to_itself(json.loads(adapted), port)
    log = tmp_path / "error.log"
    with (
        log.open("w") as errors,
        subprocess.Popen([program, "run"], cwd=tmp_path, env=env, stderr=errors) as proxy,
    ):
        try:
            eventually(lambda: any(tmp_path.glob("caddy/certificates/local/*/*.json")))
            tls = ssl.create_default_context(
                cafile=tmp_path / "caddy/pki/authorities/local/root.crt"
            )
            eventually(lambda: shakes_hands(port, tls))
            yield port, tls, server
        finally:
            proxy.kill()


def shakes_hands(port, tls):
    with suppress(OSError), closing(HTTPSConnection("127.0.0.1", port, context=tls)) as connection:
        connection.connect()
        return True
    return False


@pytest.fixture
def nginx(new_server, tmp_path):
    """The port of nginx, a TLS context that trusts it, and the server behind it."""
    program, port = require_program("nginx", path="/usr/sbin"), free_port()
    server = server_behind(port, new_server)
    certify(tmp_path)
    site = (
        code_block("internet.md", "nginx")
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
    with subprocess.Popen([program, "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]) as proxy:
        try:
            eventually(lambda: is_listening(port))
            yield port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), server
        finally:
            proxy.terminate()


@pytest.mark.parametrize("proxy", ["caddy", "nginx"])
def test_the_proxy_carries_pages_moves_and_sockets(request, proxy):
    port, tls, _ = request.getfixturevalue(proxy)
    site = f"https://127.0.0.1:{port}"
    api = Api(site, connect=partial(HTTPSConnection, context=tls))

    home = api.get("/")
    assert (home.status, "Secure" in home.headers["Set-Cookie"]) == (200, True)
    assert home.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert api.post("/api/matches", b" " * 300_000).status == 413
    seat = api.create(bots=["house"])
    with connect(f"wss://127.0.0.1:{port}/m/{seat.code}/socket", ssl=tls, origin=site) as pushes:
        assert seat.play_out()["status"] == "finished"
        while "Replay" not in pushes.recv(timeout=30):
            pass


def test_nginx_logs_no_reset_token_while_the_server_is_down(nginx, tmp_path):
    port, tls, server = nginx
    api = Api(f"https://127.0.0.1:{port}", connect=partial(HTTPSConnection, context=tls))
    server.stop()

    reset, rules = api.get("/accounts/reset/MQ/the-token/"), api.get("/rules/")

    assert (reset.status, rules.status) == (502, 502)
    assert reset.headers["Referrer-Policy"] == "strict-origin"
    for log in (tmp_path / "error.log", tmp_path / "access.log"):
        eventually(lambda log=log: "/rules/" in log.read_text())
        assert "the-token" not in log.read_text()


def test_caddy_logs_no_reset_token_while_the_server_is_down(caddy, tmp_path):
    port, tls, server = caddy
    api = Api(f"https://127.0.0.1:{port}", connect=partial(HTTPSConnection, context=tls))
    link, log = "/accounts/reset/MQ/the-token/", tmp_path / "error.log"
    server.stop()

    answers = api.get(link), api.request("GET", "/rules/", headers={"Referer": link})

    assert [answer.status for answer in answers] == [502, 502]
    eventually(lambda: log.read_text().count("connection refused") == 2)
    assert "the-token" not in log.read_text()


def test_the_nightly_backup_runs_as_it_is_printed(server):
    manual = (ROOT / "docs" / "internet.md").read_text(encoding="utf-8")
    [command] = re.findall(r"ExecStart=\S+ (backup --keep \d+)", manual)

    done = server.manage(*command.split())

    assert (Path(done.stdout.strip()).is_file(), done.stderr) == (True, "")
