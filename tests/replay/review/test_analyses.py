"""The real jobs and database, with a stand-in for the worker process."""

from concurrent.futures import BrokenExecutor, Future
from datetime import timedelta

import pytest
from django.utils import timezone

from matches import services
from matches.models import Job, Match
from matches.workers import jobs
from replay import worker
from replay.review import analyses
from tests.replay.support import stored_match

pytestmark = pytest.mark.django_db

RESULT = {"chances": [[0.5, 0.5]], "advice": [], "grades": []}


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
    return services.abandon(stored_match(rounds=1).match.code)


def test_many_readers_wait_for_nothing_and_share_one_analysis(pool):
    match = ended_match()

    assert [analyses.estimates_for(match) for _ in range(10)] == [None] * 10
    jobs.run_all()

    assert analyses.estimates_for(match) == RESULT
    jobs.run_all()
    assert len(pool.codes) == 1


def test_another_server_s_claim_holds_until_it_runs_out(pool, time_machine):
    match = ended_match()
    analyses.estimates_for(match)
    assert jobs.claim(Job.objects.get())

    analyses.estimates_for(match)
    jobs.run_all()
    assert pool.codes == []

    time_machine.move_to(timezone.now() + jobs.CLAIM + timedelta(seconds=1))
    jobs.run_all()
    assert analyses.estimates_for(match) == RESULT


@pytest.mark.django_db(transaction=True)
def test_a_dead_worker_s_match_is_taken_again(pool, time_machine):
    match, pool.is_broken = ended_match(), True
    analyses.estimates_for(match)
    jobs.run_all()

    pool.is_broken = False
    time_machine.move_to(timezone.now() + jobs.CLAIM + timedelta(seconds=1))
    jobs.run_all()

    assert (len(pool.codes), analyses.estimates_for(match)) == (2, RESULT)


def test_a_match_that_finds_the_queue_full_is_taken_when_asked_for_again(pool, monkeypatch):
    monkeypatch.setattr(analyses, "LONGEST_QUEUE", 1)
    first, second = ended_match(), ended_match()

    analyses.estimates_for(first)
    analyses.estimates_for(second)
    jobs.run_all()
    assert len(pool.codes) == 1

    analyses.estimates_for(second)
    jobs.run_all()
    assert analyses.estimates_for(second) == RESULT


def test_an_open_review_goes_before_the_matches_of_a_profile(pool):
    of_profile, opened = ended_match(), ended_match()
    analyses.estimates_for(of_profile, is_awaited=False)
    analyses.estimates_for(opened)

    jobs.run_all()

    assert pool.codes == [opened.match.code, of_profile.match.code]


def test_the_job_of_a_pruned_match_is_dropped(pool):
    analyses.estimates_for(ended_match())
    Match.objects.all().delete()

    jobs.run_all()

    assert (pool.codes, Job.objects.count()) == ([], 0)
