"""Servers that share PostgreSQL, with Redis and without."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import psycopg
import pytest
from redis import Redis as RedisClient
from websockets.sync.client import connect

from tests.support.api import Api
from tests.support.crowd import Crowd
from tests.support.server import Server, eventually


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
    yield from running_pair(tmp_path_factory.mktemp("without-redis"), postgres)


def split_tables(servers, count):
    """Matches whose two seats talk to different processes."""
    here, there = (Api(server.url) for server in servers)
    hosts = [here.create() for _ in range(count)]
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
        assert sum(int(client.get(key)) for key in client.keys("*attempts-to-join*")) == 10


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
    first, _ = Api(without_redis[0].url).table()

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

    crowd.finish()
    servers[0].manage("check_matches")
    with RedisClient.from_url(redis.url) as client:
        eventually(lambda: client.pubsub_numsub("asgi__group__matches")[0][1] == 2)
