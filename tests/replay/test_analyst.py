"""The real thread, database and claims. A gate in place of the worker process holds each job."""

import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains

from matches import services
from matches.runtime.database import borrowed_connection
from matches.runtime.processes import ProcessPool
from replay.models import Analysis
from replay.review import analyses
from tests.replay.support import stored_match
from tests.support.server import eventually

pytestmark = pytest.mark.django_db(transaction=True)

RESULT = {"chances": [[0.5, 0.5]], "advice": [], "grades": []}


class HeldPool:
    def __init__(self):
        self.jobs = []

    def submit(self, function, public):
        self.jobs.append(Future())
        return self.jobs[-1]

    def job(self, number):
        eventually(lambda: len(self.jobs) > number)
        return self.jobs[number]


@pytest.fixture
def pool(monkeypatch):
    held = HeldPool()
    monkeypatch.setattr(ProcessPool, "submit", held.submit)
    yield held
    wait_until_idle()


def wait_until_idle():
    eventually(lambda: all(thread.name != "analyst" for thread in threading.enumerate()))


def ended_match():
    return services.abandon(stored_match(rounds=1).match.code)


def test_many_viewers_wait_for_nothing_and_share_one_analysis(pool):
    match = ended_match()
    assert [analyses.estimates_for(match) for _ in range(10)] == [None] * 10
    pool.job(0).set_result(RESULT)
    wait_until_idle()
    assert analyses.estimates_for(match) == RESULT
    wait_until_idle()
    assert len(pool.jobs) == 1


def test_of_servers_that_race_for_a_match_one_gets_it():
    match_id = ended_match().match.pk
    with ThreadPoolExecutor(4) as servers:
        claims = servers.map(borrowed_connection()(analyses.claim), [match_id] * 4)
    assert sum(claims) == 1


def test_another_server_s_claim_holds_until_it_runs_out(pool):
    match = ended_match()
    Analysis.objects.create(match=match.match, claimed_until=timezone.now() + timedelta(hours=1))
    analyses.estimates_for(match)
    wait_until_idle()
    assert pool.jobs == []

    Analysis.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    analyses.estimates_for(match)
    pool.job(0).set_result(RESULT)
    assert eventually(lambda: analyses.estimates_for(match)) == RESULT


def test_slow_work_renews_its_claim_and_a_dead_worker_s_is_taken_again(pool, monkeypatch):
    monkeypatch.setattr(analyses, "CLAIM", timedelta(seconds=0.06))
    match = ended_match()
    analyses.estimates_for(match)
    job, first_claim = pool.job(0), Analysis.objects.get().claimed_until
    eventually(lambda: Analysis.objects.get().claimed_until > first_claim)

    job.set_exception(BrokenExecutor())
    eventually(lambda: analyses.estimates_for(match) or len(pool.jobs) == 2)
    pool.job(1).set_result(RESULT)
    assert eventually(lambda: analyses.estimates_for(match)) == RESULT


def test_a_match_that_finds_the_queue_full_is_taken_when_asked_for_again(pool, monkeypatch):
    monkeypatch.setattr(analyses, "LONGEST_QUEUE", 1)
    first, second = ended_match(), ended_match()
    analyses.estimates_for(first)
    analyses.estimates_for(second)
    pool.job(0).set_result(RESULT)
    wait_until_idle()
    assert len(pool.jobs) == 1

    analyses.estimates_for(second)
    pool.job(1).set_result(RESULT)
    assert eventually(lambda: analyses.estimates_for(second)) == RESULT


def test_a_review_that_an_earlier_release_stored_is_brought_up_to_date_when_visited(pool, client):
    match = ended_match()
    stored = {"chances": [[0.53, 0.53], [0.6, 0.45]], "advice": [[4, 9]]}
    Analysis.objects.create(match=match.match, claimed_until=timezone.now(), estimates=stored)

    for words in ("Chance of winning, estimated", "Going through every bid"):
        assertContains(client.get(f"/replay/{match.match.code}"), words)
    pool.job(0).set_result(RESULT)
    wait_until_idle()
    assert analyses.estimates_for(match) == RESULT
