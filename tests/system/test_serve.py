import os
import signal
import socket
import stat
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException, IncompleteRead
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.server import eventually, free_port, is_listening


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("PORT", "eighty"),
        ("TURN_MS", "99"),
        ("RATE_LIMITS", "maybe"),
        ("PUBLIC_URL", "play.example.org"),
        ("DATABASE_URL", "mysql://name:hunter2@127.0.0.1/lantern"),
        ("DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(new_server, setting, value):
    done = new_server(DATABASE_URL="").manage("serve", check=False, **{setting: value})

    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith(setting)
    assert "hunter2" not in line


def test_a_busy_port_gets_one_line(server):
    done = server.manage("serve", check=False)

    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert f"Port {server.port} is in use" in line


def test_servers_that_start_together_on_a_new_folder_all_serve(new_server):
    servers = [new_server(DATABASE_URL="") for _ in range(3)]
    for server in servers:
        server.process = server.spawn("serve")

    for server in servers:
        eventually(lambda server=server: server.log, 90)
        assert "is open at" in server.log
    code = Api(servers[0].url).create().code
    assert Api(servers[2].url).state(code)["status"] == "waiting"


def test_of_two_that_start_together_on_one_port_one_says_that_it_is_in_use(new_server):
    first = new_server(DATABASE_URL="")
    pair = [first, new_server(DATABASE_URL="", PORT=str(first.port))]
    for server in pair:
        server.process = server.spawn("serve")

    [loser] = eventually(lambda: [each for each in pair if each.process.poll()], 90)

    assert f"Port {first.port} is in use" in loser.log.splitlines()[-1]
    assert Api(first.url).get("/healthz").ok()


def test_connections_that_are_reset_before_their_answer_log_nothing(new_server):
    server = new_server().start()
    greeting = eventually(lambda: "Only this machine" in server.log and server.log)

    for path in ("/", "/api/matches") * 50:
        with socket.create_connection(("127.0.0.1", server.port)) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            caller.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    assert Api(server.url).get("/").status == Api(server.url).get("/api/matches").status == 200
    assert server.log == greeting


def test_an_unreachable_database_gets_one_line(new_server):
    server = new_server(DATABASE_URL=f"postgresql://127.0.0.1:{free_port()}/lantern")

    [line] = server.manage("serve", check=False).stderr.splitlines()

    assert "DATABASE_URL cannot be used" in line
    assert "refused" in line


def test_serve_greets_runs_the_clock_and_stops_cleanly(new_server):
    server = new_server(TURN_MS="100").start()
    api = Api(server.url)

    idle = api.create(bots=["house"])
    eventually(lambda: idle.state()["status"] == "finished")
    with ThreadPoolExecutor() as pool:
        waiting = api.create()
        pool.submit(waiting.state, "?since=99&wait=60")
        assert api.get("/healthz").ok()["status"] == "ok"
        server.process.send_signal(signal.SIGINT)

        assert server.process.wait(30) == 0
    assert f"open at {server.url}" in server.log
    assert "Traceback" not in server.log
    assert idle.token not in server.log
    assert stat.S_IMODE((server.data_dir / "secret_key").stat().st_mode) == 0o600


def test_a_signal_to_every_process_as_systemd_sends_it_spoils_no_bot_s_turn(new_server):
    server = new_server().start(process_group=0)
    api = Api(server.url)
    api.create(bots=["master"]).move(1, 1, wait=60).ok()
    for _ in range(4):
        api.create(seats=4, bots=["master"] * 3)

    os.killpg(server.process.pid, signal.SIGTERM)

    assert server.process.wait(30) == 0
    assert "Traceback" not in server.log


def test_a_download_that_fails_halfway_is_cut_off_and_cannot_pass_for_whole(new_server):
    server = new_server(DJANGO_SETTINGS_MODULE="tests.system.failing_stream").start()

    with pytest.raises((IncompleteRead, ConnectionResetError)):
        Api(server.url).get("/")


def test_pages_come_with_styles_a_strict_policy_and_no_debug_detail(api):
    home = api.get("/")
    stylesheet = api.get(home.body.split('rel="stylesheet" href="')[1].split('"')[0])

    assert "--amber" in stylesheet.body
    assert "immutable" in stylesheet.headers["Cache-Control"]
    assert home.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in home.headers["Content-Security-Policy"]
    assert "There is no such page" in api.get("/nothing").body


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted through /proc")
def test_parked_long_polls_hold_no_threads(server, api):
    seat = api.create()
    since = seat.first_state["version"]
    request = (
        f"GET /api/matches/{seat.code}/state?since={since}&wait=60 HTTP/1.1\r\n"
        "Host: localhost\r\n\r\n"
    )
    threads = Path(f"/proc/{server.process.pid}/task")
    before = len(list(threads.iterdir()))

    polls = [socket.create_connection(("127.0.0.1", server.port), 30) for _ in range(200)]
    for poll in polls:
        poll.sendall(request.encode())
    seat.state()
    during = len(list(threads.iterdir()))
    api.join(seat.code)

    assert during <= before + 5
    for poll in polls:
        with poll:
            assert poll.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("by_daphne_alone", [False, True])
def test_it_stops_cleanly_while_pages_are_being_served(new_server, by_daphne_alone):
    server = new_server(RATE_LIMITS="off")
    if by_daphne_alone:
        server.manage("migrate")
        server.program = [sys.executable, "-m", "daphne"]
        server.process = server.spawn("-p", str(server.port), "config.asgi:application")
        eventually(lambda: is_listening(server.port))
    else:
        server.start()
    served = []

    def keep_asking():
        with suppress(OSError, HTTPException):
            while True:
                served.append(Api(server.url).get("/rules/").status)

    with ThreadPoolExecutor(20) as crowd:
        for _ in range(20):
            crowd.submit(keep_asking)
        eventually(lambda: len(served) > 40)
        server.process.terminate()
        try:
            assert server.process.wait(60) == 0
        finally:
            server.kill()
    assert "Traceback" not in server.log


def test_while_its_last_page_finishes_it_says_so_and_the_clock_plays_for_nobody(new_server):
    server = new_server(DJANGO_SETTINGS_MODULE="tests.system.slow_page").start()
    api = Api(server.url)

    def says_so():
        # Daphne drops a request that is under way at the very moment of the signal.
        with suppress(ConnectionError):
            return api.get("/rules/").status == 503

    with ThreadPoolExecutor() as pool:
        slow = pool.submit(api.get, "/slow")
        eventually((server.data_dir / "held").exists)
        server.process.terminate()
        eventually(says_so)

        first, _ = api.table(turn_ms=1000)
        state = first.state()
        later = first.state(f"?since={state['version']}&wait=2")
        (server.data_dir / "go").touch()

        assert (later["round"], later["ms_left"], slow.result().status) == (1, 0, 404)
    assert server.process.wait(60) == 0
