"""Two servers that reach PostgreSQL through PgBouncer."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.api import Api
from tests.support.crowd import Crowd
from tests.support.daemons import PgBouncer
from tests.support.programs import require_program
from tests.support.server import eventually


@pytest.fixture
def pgbouncer(postgres, mode):
    running = PgBouncer(postgres, mode)
    yield running
    running.crash()


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_servers_start_together_play_and_back_up(postgres, pgbouncer, new_server, mode):
    require_program("pg_dump")
    direct = postgres.new_database()
    env = {"DATABASE_URL": pgbouncer.leading_to(direct), "DATABASE_POOL": "8", "TURN_MS": "100"}
    servers = [new_server(**env) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        here, there = (
            Api(started.result().url) for started in [pool.submit(s.start) for s in servers]
        )

    hosts = [here.create(turn_ms=45_000) for _ in range(3)]
    Crowd([*hosts, *(there.join(host.code) for host in hosts)]).finish()

    with psycopg.connect(direct) as frozen:
        locked = here.table()[0].code
        frozen.execute("SELECT 1 FROM matches_match WHERE code = %s FOR UPDATE", [locked])
        idle = here.table()[0].code
        eventually(lambda: there.state(idle)["status"] == "finished")
    eventually(lambda: there.state(locked)["status"] == "finished")

    backup = servers[0].manage("backup", check=False)
    assert ("reaches PostgreSQL itself" in backup.stderr) == (mode == "transaction")
    assert backup.returncode == (mode == "transaction")
    servers[0].manage("check_matches")
    for server in servers:
        server.stop()
        assert not any(word in server.log for word in ("Traceback", "cannot reach"))
