"""The real jobs and database, with a stand-in for the worker process."""

from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from datetime import timedelta
from urllib.robotparser import RobotFileParser

import pytest
from django.test import Client
from django.utils import timezone

from matches import services
from matches.models import Job, Match
from matches.runtime.database import borrowed_connection
from matches.workers import jobs
from replay import worker
from replay.review import analyses
from tests.replay.support import blundered_match, stored_match
from tests.support.server import eventually
from tests.support.tables import browser_guest

pytestmark = pytest.mark.django_db

RESULT = {"grades": [], "closing": [0.5, 0.5]}


class Pool:
    def __init__(self):
        self.codes, self.is_broken = [], False

    def submit(self, function, public):
        self.codes.append(public["code"])
        answer = Future()
        answer.set_exception(BrokenExecutor()) if self.is_broken else answer.set_result(RESULT)
        return answer


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(worker, "pool", Pool())
    return worker.pool


def ended_match():
    return services.abandon(stored_match(rounds=1).match.code).match.code


def test_many_readers_wait_for_nothing_and_share_one_analysis(pool):
    match = ended_match()

    assert [analyses.wait_for(match) for _ in range(10)] == [None] * 10
    jobs.run_all()

    assert analyses.wait_for(match) == RESULT
    jobs.run_all()
    assert len(pool.codes) == 1


def test_another_server_s_claim_holds_until_it_runs_out(pool, time_machine):
    match = ended_match()
    analyses.wait_for(match)
    assert jobs.claim(Job.objects.get())

    analyses.wait_for(match)
    jobs.run_all()
    assert pool.codes == []

    time_machine.move_to(timezone.now() + jobs.CLAIM + timedelta(seconds=1))
    jobs.run_all()
    assert analyses.wait_for(match) == RESULT


@pytest.mark.django_db(transaction=True)
def test_a_dead_worker_s_match_is_taken_again(pool, time_machine):
    match, pool.is_broken = ended_match(), True
    analyses.wait_for(match)
    jobs.run_all()

    pool.is_broken = False
    time_machine.move_to(timezone.now() + jobs.CLAIM + timedelta(seconds=1))
    jobs.run_all()

    assert (len(pool.codes), analyses.wait_for(match)) == (2, RESULT)


def test_a_match_that_finds_the_queue_full_is_taken_when_asked_for_again(pool, monkeypatch):
    monkeypatch.setattr(analyses, "LONGEST_QUEUE", 1)
    first, second = ended_match(), ended_match()

    analyses.wait_for(first)
    analyses.wait_for(second)
    jobs.run_all()
    assert len(pool.codes) == 1

    analyses.wait_for(second)
    jobs.run_all()
    assert analyses.wait_for(second) == RESULT


def test_whoever_waits_goes_before_all_that_nobody_waits_for(pool):
    of_profile, opened = [ended_match() for _ in range(2)], [ended_match() for _ in range(3)]
    assert analyses.ask_later("a profile", [*of_profile, stored_match(rounds=1).match.code]) == 2
    for code in opened:
        analyses.wait_for(code)

    jobs.run_all()

    assert pool.codes == [*opened, *of_profile]


def test_readers_have_a_thread_that_takes_no_other_work(pool):
    opened = ended_match()
    analyses.ask_later("a profile", [ended_match()])
    analyses.wait_for(opened)

    analyses.analyse.run_all()

    assert pool.codes == [opened]


def test_a_crawler_queues_one_match_at_most_and_a_player_goes_first(pool, client):
    crawled = [ended_match() for _ in range(4)]
    own = blundered_match(browser_guest(client))
    for code in crawled:
        Client().get(f"/replay/{code}?seat=1")
    client.get(f"/replay/{own}")

    jobs.run_all()

    assert pool.codes == [own, crawled[0]]


@pytest.mark.django_db(transaction=True)
def test_a_reader_is_answered_as_soon_as_the_review_is_stored(pool, monkeypatch):
    monkeypatch.setattr(analyses, "PATIENCE_SECONDS", 60)
    code = ended_match()
    with ThreadPoolExecutor() as threads:
        reader = threads.submit(borrowed_connection()(analyses.wait_for), code)
        eventually(Job.objects.exists)
        jobs.run_all()
        assert reader.result() == RESULT


def test_crawlers_are_asked_to_keep_to_the_pages_that_cost_nothing(client):
    response, rules = client.get("/robots.txt"), RobotFileParser()
    rules.parse(response.text.splitlines())
    assert response["Content-Type"] == "text/plain"
    assert all(rules.can_fetch("a crawler", path) for path in ("/", "/rules/", "/watch/"))
    for path in ("/replay/K7MQ4", "/try/x", "/t/K7MQ4/bids.csv", "/puzzles/2020-01-01/1"):
        assert not rules.can_fetch("a crawler", path)


def test_the_job_of_a_pruned_match_is_dropped(pool):
    analyses.wait_for(ended_match())
    Match.objects.all().delete()

    jobs.run_all()

    assert (pool.codes, Job.objects.count()) == ([], 0)
