"""A server whose event loop can watch only so many sockets."""

import socket
from contextlib import ExitStack

from matches.runtime.limits import WAITING_SHARE
from tests.support.api import Api
from tests.support.server import eventually
from tests.system.few_connections import MOST_CONNECTIONS


def test_waiting_calls_leave_room_for_bids_and_a_connection_too_many_is_told_so(new_server):
    server = new_server(DJANGO_SETTINGS_MODULE="tests.system.few_connections").start()
    api = Api(server.url)
    first, _ = api.table()
    path = f"/api/matches/{api.create().code}/state?since=99"

    with ExitStack() as held:

        def connect():
            return held.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))

        for _ in range(int(MOST_CONNECTIONS * WAITING_SHARE) + 1):
            connect().sendall(f"GET {path}&wait=60 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        eventually(lambda: api.get(f"{path}&wait=0.01").status == 503)
        assert first.move(1, 5).status == 200

        for _ in range(MOST_CONNECTIONS):
            connect()
            if (refused := api.get("/healthz")).status != 200:
                break
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        assert "all the connections that it can" in refused.body

    eventually(lambda: api.get("/healthz").status == 200)
