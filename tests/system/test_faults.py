"""One process on SQLite, and what can befall it."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.api import Api, play_rounds
from tests.support.crowd import Crowd
from tests.support.server import Server, eventually


@pytest.fixture
def server(new_server):
    return new_server(DATABASE_URL="").start()


def test_killing_the_server_under_load_loses_no_acknowledged_bid(server, api):
    seats = [seat for _ in range(5) for seat in api.table()]
    crowd = Crowd(seats + [api.create(bots=[name]) for name in ("house", "house", "master")])

    crowd.wait_for_bids(each=3)
    server.kill()
    server.start()

    crowd.finish()
    server.manage("check_matches")


def test_with_no_server_a_sweep_plays_overdue_seats_but_a_restart_gives_a_fresh_clock(server, api):
    first, _ = api.table(turn_ms=600_000)
    first.move(1, 7).ok()
    server.stop()

    move_clocks_back(server)
    assert "Matches swept: 1" in server.manage("sweep_turns", "--once").stdout
    move_clocks_back(server)
    server.start()

    state = first.state()
    assert [(past["bids"][0], past["auto"]) for past in state["rounds"]] == [(7, [1])]
    assert state["ms_left"] > 500_000


def test_matches_finish_although_extra_sweepers_race_and_one_is_killed(new_server):
    server = new_server(DATABASE_URL="", TURN_MS="100").start()
    api = Api(server.url)
    doomed, survivor = server.spawn("sweep_turns"), server.spawn("sweep_turns")
    try:
        eventually(lambda: server.log.count("Sweeping turns") == 2)
        codes = [api.table(seats=3)[0].code for _ in range(5)]
        eventually(lambda: api.state(codes[0])["round"] > 2)
        doomed.kill()

        eventually(lambda: all(api.state(code)["status"] == "finished" for code in codes))
    finally:
        doomed.kill()
        survivor.terminate()

    assert (doomed.wait(), survivor.wait(30)) == (-9, 0)
    server.manage("check_matches")
    assert "Traceback" not in server.log


def test_a_database_that_refuses_writes_gives_503_until_it_relents(server, api):
    first, _ = seats = api.table()

    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3", isolation_level=None)) as db:
        # Fails the last statement of a bid, as a full disk might, after the others have run.
        db.execute(
            "CREATE TRIGGER refuse BEFORE INSERT ON matches_event "
            "BEGIN SELECT abs(-9223372036854775808); END"
        )
        refused = first.move(1, 5)
        assert refused.refusal == (503, "unavailable")
        assert refused.headers["Retry-After"] == "1"
        assert first.state()["you"]["bid"] is None
        db.execute("DROP TRIGGER refuse")

    assert play_rounds(seats)["status"] == "finished"


def test_a_backup_taken_under_load_restores_and_plays_on(server, api, tmp_path_factory):
    kept = api.table()
    play_rounds(kept, range(1, 6))
    crowd = Crowd([seat for _ in range(4) for seat in api.table()])

    backup = server.manage("backup").stdout.strip()
    crowd.finish()

    restored = Server(tmp_path_factory.mktemp("restored"), DATABASE_URL="")
    shutil.copy(backup, restored.data_dir / "lantern.sqlite3")
    assert "Matches checked: 5." in restored.manage("check_matches").stdout
    try:
        for seat in kept:
            seat.api = Api(restored.url)
        restored.start()
        assert play_rounds(kept, range(6, 12))["status"] == "finished"
    finally:
        restored.stop()
    assert "exists already" in server.manage("backup", backup, check=False).stderr


def move_clocks_back(server):
    """As if the server had been down since yesterday."""
    yesterday = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(time.time() - 86_400))
    with closing(sqlite3.connect(server.data_dir / "lantern.sqlite3")) as db, db:
        db.execute("UPDATE matches_match SET clock_started_at = ?1, due_at = ?1", [yesterday])
        db.execute("UPDATE matches_heartbeat SET at = ?", [yesterday])
