import http.client
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(autouse=True)
def _no_settings_from_the_shell(monkeypatch):
    for name in ("BASE", "AGENT_KEY"):
        monkeypatch.delenv(name, raising=False)


class Relay(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append(self.path)
        mishap = self.server.mishap(len(self.server.calls))
        if isinstance(mishap, tuple):
            return self.answer(*mishap, b"<h1>Sorry</h1>")
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.upstream)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            response = upstream.getresponse()
            content = response.read()
        if mishap == "drop":
            return None
        cut = len(content) // 2 if mishap == "cut" else None
        return self.answer(response.status, {"Content-Length": len(content)}, content[:cut])

    do_GET = do_POST  # noqa: N815

    def answer(self, status, headers, content):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


@pytest.fixture
def proxy(server):
    """Stands before the server. `mishap(n)` says what befalls the nth call.

    "drop" and "cut" lose all or half of the answer after the server has acted, and a pair of
    status and headers is given in the server's place.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        relay.upstream, relay.calls, relay.mishap = server.port, [], lambda number: None
        relay.url = f"http://127.0.0.1:{relay.server_port}"
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture(scope="session")
def agent_key(server):
    """The key of a registered agent called Ledger."""
    script = (
        "from django.contrib.auth import get_user_model; from matches.models import Agent;"
        "owner = get_user_model().objects.create_user('kit-author');"
        "print(Agent.objects.create(owner=owner, name='Ledger').issue_key())"
    )
    return server.manage("shell", "--no-imports", "-c", script).stdout.strip()
