"""Servers that share PostgreSQL, with Redis and without."""

import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice

import psycopg
import pytest
from redis import Redis as RedisClient
from websockets.sync.client import connect

from lobby.accounts.models import User
from tests.bidder.support import report
from tests.support.agents import register
from tests.support.api import Api
from tests.support.crowd import Crowd
from tests.support.programs import require_program
from tests.support.server import Server, eventually
from tests.support.tournaments import ApiTournament
from tests.support.visitor import Visitor

PATIENT = 45_000


def running_pair(folder, postgres, **env):
    """Two servers that start at the same moment on one empty database."""
    database = postgres.new_database()
    servers = [Server(folder, DATABASE_URL=database, **env) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        yield servers
    finally:
        for server in servers:
            server.stop()


@pytest.fixture(scope="module")
def with_redis(tmp_path_factory, postgres, redis):
    folder = tmp_path_factory.mktemp("with-redis")
    yield from running_pair(folder, postgres, REDIS_URL=redis.url, RATE_LIMITS="on")


@pytest.fixture(scope="module")
def without_redis(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("without-redis")
    yield from running_pair(
        folder, postgres, TURN_MS="100", DJANGO_SETTINGS_MODULE="tests.server_settings"
    )


def split_tables(servers, count):
    """Matches whose two seats talk to different processes."""
    here, there = (Api(server.url) for server in servers)
    hosts = [here.create(turn_ms=PATIENT) for _ in range(count)]
    return [*hosts, *(there.join(host.code) for host in hosts)]


def test_with_redis_changes_are_announced_and_rate_limits_shared(with_redis, redis):
    apis = [Api(server.url) for server in with_redis]

    with RedisClient.from_url(redis.url) as client, client.pubsub() as listener:
        client.flushall()
        listener.subscribe("asgi__group__matches")
        listener.get_message(timeout=30)
        seat = apis[0].create()
        assert seat.code.encode() in listener.get_message(timeout=30)["data"]

        for api in islice(cycle(apis), 10):
            api.post(f"/api/matches/{seat.code}/join")
        assert sum(int(client.get(key)) for key in client.keys("*rate:joins:*")) == 10


def test_requests_share_their_connections_to_redis(with_redis, redis):
    api = Api(with_redis[0].url)

    with RedisClient.from_url(redis.url) as client:
        before = client.info()["total_connections_received"]
        for _ in range(40):
            api.get("/api/matches").ok()

        assert client.info()["total_connections_received"] - before < 10


def test_a_frozen_redis_gets_one_line_and_is_used_again_when_it_thaws(with_redis, redis):
    server = with_redis[0]
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert Api(server.url).create(bots=["house"]).play_out()["status"] == "finished"
    finally:
        redis.process.send_signal(signal.SIGCONT)

    eventually(lambda: Api(server.url).get("/healthz") and "Redis answers again" in server.log)
    assert server.log.count("Redis does not answer") == 1


def test_a_locked_match_holds_up_no_other_and_plays_on_when_it_is_freed(without_redis):
    server = without_redis[0]
    api = Api(server.url)
    locked, _ = api.table(turn_ms=PATIENT)

    with ThreadPoolExecutor(8) as pool, psycopg.connect(server.env["DATABASE_URL"]) as frozen:
        frozen.execute("SELECT 1 FROM matches_match WHERE code = %s FOR UPDATE", [locked.code])
        overdue = api.table()[0].code
        frozen.execute("SELECT 1 FROM matches_match WHERE code = %s FOR UPDATE", [overdue])
        waiting = [pool.submit(locked.move, 1, 5) for _ in range(8)]

        assert api.table(turn_ms=PATIENT)[0].move(1, 5).status == 200
        assert not any(bid.done() for bid in waiting)
        idle = api.table()[0]
        eventually(lambda: idle.state()["status"] == "finished")
        assert api.state(overdue)["status"] == "playing"

    assert {bid.result().status for bid in waiting} <= {200, 503}
    assert locked.move(1, 5).status == 200
    eventually(lambda: api.state(overdue)["status"] == "finished")
    assert "cannot reach the database" not in server.log


def test_postgres_is_told_to_end_a_frozen_transaction(without_redis):
    show = """
from django.db import connection, transaction
print(connection.cursor().execute("SHOW lock_timeout").fetchone()[0])
with transaction.atomic(), connection.cursor() as cursor:
    for name in ("idle_in_transaction_session_timeout", "lock_timeout", "work_mem"):
        print(cursor.execute(f"SHOW {name}").fetchone()[0])
"""
    url = f"{without_redis[0].env['DATABASE_URL']}?options=-c%20work_mem%3D5MB"

    shown = without_redis[0].manage("shell", "--no-imports", "-c", show, DATABASE_URL=url)

    assert shown.stdout.split() == ["5s", "10s", "5s", "5MB"]


def test_a_sale_sent_to_both_processes_at_once_is_kept_once(without_redis):
    ada, twin = Visitor(without_redis[0]).sign_up("Ada"), Visitor(without_redis[1])
    [account] = re.findall(r'"key": "([^"]+)"', ada.get("/bidder/").body)
    twin.cookies = dict(ada.cookies)
    sale = report(User(pk=0), account=account)

    with ThreadPoolExecutor() as pool:
        sent = pool.map(lambda visitor: visitor.post("/bidder/save/", **sale), [ada, twin] * 2)
        assert sorted(answer.status for answer in sent) == [200, 200, 200, 201]

    for visitor in (ada, twin):
        assert len(visitor.get("/accounts/data.json").body["bidder_sales"]) == 1


def test_a_review_asked_of_both_processes_is_the_same_from_each(without_redis):
    seat = Api(without_redis[0].url).create(bots=["house"], turn_ms=PATIENT)
    seat.play_out()

    def review(server):
        api, path = Api(server.url), f"/replay/{seat.code}/estimates"
        return eventually(lambda: api.get(path).body)

    with ThreadPoolExecutor() as pool:
        here, there = pool.map(review, without_redis)

    assert "%" in here
    assert here == there


def test_backup_dumps_postgres(without_redis):
    require_program("pg_dump")

    dump = without_redis[0].manage("backup").stdout.strip()

    contents = subprocess.check_output([require_program("pg_restore"), "--list", dump], text=True)
    assert "TABLE DATA public matches_move" in contents


def test_without_redis_a_change_still_reaches_the_other_process(without_redis):
    servers = without_redis
    here, there = split_tables(servers, 1)
    url = f"ws://127.0.0.1:{servers[0].port}/m/{here.code}/socket"

    with connect(url) as socket, ThreadPoolExecutor() as pool:
        waiting = pool.submit(here.move, 1, 3, wait=60)
        while "Has bid" not in socket.recv(timeout=30):
            pass
        there.move(1, 8).ok()

        assert waiting.result().ok()["rounds"][0]["bids"] == [3, 8]
        while "Round 2 " not in socket.recv(timeout=30):
            pass


def test_a_read_only_postgres_gives_503_until_it_takes_writes_again(without_redis, postgres):
    first, _ = Api(without_redis[0].url).table(turn_ms=PATIENT)

    def set_read_only(value):
        with psycopg.connect(postgres.url, autocommit=True) as admin:
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")

    set_read_only("on")
    try:
        refused = eventually(lambda: (answer := first.move(1, 5)).status != 200 and answer)
    finally:
        set_read_only("off")

    assert refused.refusal == (503, "unavailable")
    eventually(lambda: first.move(1, 5).status == 200)


def test_matches_span_processes_and_outlive_restarts_of_redis_and_postgres(
    with_redis, postgres, redis
):
    servers = with_redis
    crowd = Crowd(split_tables(servers, 4))

    crowd.wait_for_bids(each=2)
    redis.crash()
    crowd.wait_for_bids(each=4)
    redis.start()
    crowd.wait_for_bids(each=5)
    postgres.crash()
    api = Api(servers[0].url)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(api.get, ["/api/matches", "/", "/healthz"]))
    assert [answer.status for answer in answers] == [503] * 3
    postgres.start()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(api.get, ["/api/matches", "/"] * 8))
    assert {answer.status for answer in answers} == {200}

    crowd.finish()
    servers[0].manage("check_matches")
    with RedisClient.from_url(redis.url) as client:
        eventually(lambda: client.pubsub_numsub("asgi__group__matches")[0][1] == 2)


def test_an_agent_online_in_one_process_is_challenged_through_both(with_redis):
    apis = [Api(server.url) for server in with_redis]
    [agent] = register(with_redis[0], apis[0], 1)
    agent.call(accept=2).ok()

    with ThreadPoolExecutor(9) as pool:
        parked = pool.submit(agent.call, 30, accept=2)
        challenge = partial(Api.post, path="/api/matches", body={"agents": [agent.name]})
        answers = list(pool.map(challenge, apis * 4))

        assert parked.result().ok()["turns"]
    assert sorted(answer.status for answer in answers) == [201] * 2 + [409] * 6


def test_next_round_pressed_in_two_processes_makes_each_table_once(with_redis):
    apis = [Api(server.url) for server in with_redis]
    tournament = ApiTournament(apis[0], rounds=1).enter(*"abcdefgh")
    path = f"/api/tournaments/{tournament.code}/next"

    with ThreadPoolExecutor(4) as pool:
        press = partial(Api.post, path=path, body={"round": 1}, token=tournament.token)
        seen = [answer.ok()["tables"] for answer in pool.map(press, apis * 2)]
    tournament.api = apis[1]
    state = tournament.play()

    assert all(tables == seen[0] for tables in seen)
    assert (state["status"], sum(row["points"] for row in state["standings"])) == ("finished", 4)
