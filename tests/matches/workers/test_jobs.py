import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from matches.models import Job
from matches.runtime.database import borrowed_connection
from matches.workers import jobs as shared_jobs
from tests.support.modules import fresh_copy
from tests.support.server import eventually

pytestmark = pytest.mark.django_db(transaction=True)


class Crash(BaseException):
    """Nothing catches it, as nothing would a kill."""


@pytest.fixture
def jobs():
    return fresh_copy(shared_jobs)


def test_whoever_waits_goes_first_and_long_jobs_take_turns(jobs):
    ran = []
    task = jobs.task("count")(lambda key, batches: ran.append(key) or ran.count(key) == batches)
    for key, batches in (("a", 2), ("b", 2), ("wanted later", 1)):
        task.enqueue(key, batches=batches)
    task.enqueue("wanted", is_awaited=True, batches=1)
    task.enqueue("wanted later", is_awaited=True)

    jobs.run_all()

    assert (ran, Job.objects.count()) == (["wanted", "wanted later", "a", "b", "a", "b"], 0)


def test_a_crowd_that_waits_starves_no_job(jobs, time_machine):
    ran = []
    task = jobs.task("note")(lambda key: ran.append(key) or True)
    task.enqueue("deletion")
    time_machine.move_to(timezone.now() + jobs.HEAD_START + timedelta(seconds=1))
    task.enqueue("review", is_awaited=True)

    jobs.run_all()

    assert ran == ["deletion", "review"]


def test_of_servers_that_race_for_a_job_one_gets_it(jobs):
    jobs.task("rest")(lambda key: True).enqueue("key")
    with ThreadPoolExecutor(4) as servers:
        claims = servers.map(borrowed_connection()(jobs.claim), [Job.objects.get()] * 4)
    assert sum(claims) == 1


def test_slow_work_renews_its_claim(jobs, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    started, finish = threading.Event(), threading.Event()
    jobs.task("wait")(lambda key: started.set() or finish.wait(60)).enqueue("key")

    with ThreadPoolExecutor() as server:
        server.submit(borrowed_connection()(jobs.run_all))
        started.wait(60)
        for _ in range(6):
            time_machine.shift(jobs.CLAIM / 3)
            jobs.renew_claims()
            assert not jobs.claim(Job.objects.get())
        finish.set()
    eventually(lambda: not Job.objects.exists())


@pytest.mark.parametrize("seed", range(5))
def test_every_job_is_done_whatever_fails_and_however_the_time_moves(jobs, time_machine, seed):
    time_machine.move_to(timezone.now(), tick=False)
    rng, left, failures = Random(seed), {}, [ValueError, BrokenExecutor, Crash]

    @jobs.task("count down")
    def count_down(key):
        if failures and rng.random() < 0.3:
            raise rng.choice(failures)
        left[key] = max(0, left[key] - 1)
        return not left[key]

    for _ in range(80):
        key, act = rng.choice("abcde"), rng.choice(["enqueue", "begin", "run", "time"])
        held = dict(Job.objects.filter(claimed_at=timezone.now()).values_list("key", "claimed_at"))
        before = left.copy()
        with suppress(ValueError, BrokenExecutor, Crash):
            if act == "run":
                jobs.run_all()
            elif act == "time":
                time_machine.shift(rng.choice([-3600, 1, 11, 3600]))
            else:
                left[key] = left.get(key) or rng.randint(1, 4)
                (count_down.begin if act == "begin" else count_down.enqueue)(key)

        stored = list(Job.objects.values_list("key", flat=True))
        assert sorted(stored) == sorted(key for key in left if left[key])
        assert act != "run" or all(left[key] == before[key] for key in held)

    failures.clear()
    time_machine.shift(timedelta(days=30))
    jobs.run_all()
    assert (any(left.values()), Job.objects.count()) == (False, 0)


def test_a_stream_of_awaited_jobs_takes_turns_with_a_long_job_of_another_task(jobs):
    ran = []
    review = jobs.task("review")(lambda key: ran.append("review") or True)
    deletion = jobs.task("delete")(lambda key: ran.append("batch") or ran.count("batch") == 3)
    deletion.enqueue("account")
    for number in range(5):
        review.enqueue(str(number), is_awaited=True)

    jobs.run_all()

    assert ran == ["review", "batch"] * 3 + ["review"] * 2


def test_a_failure_is_logged_with_what_the_job_was_for(jobs, caplog):
    jobs.task("divide")(lambda key: 1 / 0).enqueue("K7MQ4")
    jobs.run_all()
    assert ("divide (K7MQ4) failed" in caplog.text, "Traceback" in caplog.text) == (True, True)
