"""Nobody is played for when the server is paused, or its time moves."""

import signal
import time

import pytest

from tests.support.api import Api
from tests.support.server import eventually
from tests.support.tournaments import ApiTournament


@pytest.fixture
def server(new_server):
    return new_server(DJANGO_SETTINGS_MODULE="tests.system.moving_time").start()


def first_of_the_clock(api, code):
    """Whether the clock first gave the round its time again, or played it."""

    def first():
        types = (tournament["type"] for tournament in api.log(code)["events"])
        return next((each for each in types if each in ("clock_restarted", "bid_placed")), None)

    return eventually(first)


def test_a_pause_longer_than_the_clock_gives_a_fresh_one(server, api):
    code = api.table(turn_ms=4000)[0].code

    server.process.send_signal(signal.SIGSTOP)
    time.sleep(4.5)
    server.process.send_signal(signal.SIGCONT)

    assert first_of_the_clock(api, code) == "clock_restarted"
    assert "The server was paused" in server.log


@pytest.mark.parametrize("move", [signal.SIGUSR1, signal.SIGUSR2], ids=["forward", "back"])
def test_when_the_time_moves_turns_keep_their_length_and_rounds_start(server, move):
    api = Api(server.url)
    seat, _ = api.table(turn_ms=600_000)
    tournament = ApiTournament(api, rounds=2, pause_ms=3000, turn_ms=600_000).enter(*"abcd")
    tournament.next(1).ok()
    tournament.play()

    server.process.send_signal(move)

    assert first_of_the_clock(api, seat.code) == "clock_restarted"
    assert 500_000 < seat.state()["ms_left"] <= 600_000
    eventually(lambda: tournament.state()["round"] == 2)
    idle, _ = api.table(turn_ms=1000)
    eventually(lambda: idle.state()["round"] > 1)
    assert api.get("/healthz").status == 200
