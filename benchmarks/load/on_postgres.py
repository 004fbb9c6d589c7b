"""The cases of PostgreSQL and Redis, each a throwaway server."""

import signal
import time
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import psycopg
import redis

from benchmarks.load.stage import SHORTEST_CASE_SECONDS, Stage, staged
from matches.runtime.postgres import LONGEST_IDLE
from tests.support.daemons import Postgres, Redis


def run(env: dict[str, str], cases: str) -> None:
    with ExitStack() as running:
        postgres, cache = Postgres(), Redis().start()
        running.callback(postgres.remove)
        running.callback(cache.crash)
        urls = {"DATABASE_URL": postgres.start().url, "REDIS_URL": cache.url}
        stage = running.enter_context(staged(env | urls | {"RATE_LIMITS": "on"}, cases))
        stage.begin_play()

        stage.measure("PostgreSQL and Redis, nothing else", partial(_count_connections, cache))
        stage.measure("A process freezes holding a match", _freeze_a_transaction)
        stage.measure("Redis is frozen", partial(_freeze_redis, cache))
        stage.measure("Redis is stopped", partial(_stop_redis, cache))
        stage.measure("PostgreSQL is away for 3 s", partial(_restart_postgres, postgres))


def _count_connections(cache: Any, stage: Stage) -> str:
    client: Any = redis.Redis.from_url(cache.url)
    before = client.info()["total_connections_received"]
    for _ in range(500):
        stage.site.call("matches")
    opened = client.info()["total_connections_received"] - before
    return f"500 requests open {opened} connections to Redis"


def _freeze_a_transaction(stage: Stage) -> str:
    """The match is overdue throughout, and eight callers keep bidding in it."""
    seated = stage.site.call("matches", {"bots": ["random"], "turn_ms": 1_000})
    code = seated["code"]
    frozen = psycopg.connect(stage.env["DATABASE_URL"])
    frozen.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{LONGEST_IDLE}'")
    frozen.execute("SELECT 1 FROM matches_match WHERE code = %s FOR UPDATE", [code])
    began = time.time()
    bid = partial(stage.site.call, f"matches/{code}/move", {"round": 1, "card": 1}, seated["token"])
    for _ in range(7):
        stage.crowd.start(bid)
    bid()
    with suppress(psycopg.Error):
        frozen.close()
    return f"that match goes on after {time.time() - began:.0f} s"


def _freeze_redis(cache: Any, stage: Stage) -> str:
    cache.process.send_signal(signal.SIGSTOP)
    try:
        return _lines_logged(stage)
    finally:
        cache.process.send_signal(signal.SIGCONT)
        time.sleep(SHORTEST_CASE_SECONDS)


def _stop_redis(cache: Any, stage: Stage) -> str:
    cache.crash()
    try:
        return _lines_logged(stage)
    finally:
        cache.start()
        time.sleep(SHORTEST_CASE_SECONDS)


def _lines_logged(stage: Stage) -> str:
    before = stage.log_lines()
    time.sleep(SHORTEST_CASE_SECONDS)
    return f"log lines in {SHORTEST_CASE_SECONDS} s: {stage.log_lines() - before}"


def _restart_postgres(postgres: Any, stage: Stage) -> str:
    postgres.crash()
    time.sleep(3)
    postgres.start()
    began = time.time()
    statuses = [stage.site.pool.request("GET", "/api/matches").status]
    answered = time.time() - began
    statuses += [stage.site.pool.request("GET", "/api/matches").status for _ in range(99)]
    refused = statuses.count(503)
    return f"once it is back, {refused} of 100 calls get 503; the first takes {answered:.1f} s"
