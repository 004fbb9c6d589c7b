from concurrent.futures import Future
from importlib import reload

import pytest

from replay import worker
from replay.review import analyses


@pytest.fixture(autouse=True)
def _no_page_waits_for_a_review(monkeypatch):
    monkeypatch.setattr(analyses, "PATIENCE_SECONDS", 0)


@pytest.fixture
def inline_worker(monkeypatch):
    """The worker's functions run at once, in this process."""

    def submit(function, *args):
        answer = Future()
        answer.set_result(function(*args))
        return answer

    monkeypatch.setattr(worker.pool, "submit", submit)


@pytest.fixture
def held_worker(monkeypatch):
    """The worker's jobs wait, each as (answer, function, *args), and no page waits for them."""
    jobs = []

    def submit(function, *args):
        jobs.append((Future(), function, *args))
        return jobs[-1][0]

    reload(worker)  # so that it knows no answer yet
    monkeypatch.setattr(worker.pool, "submit", submit)
    monkeypatch.setattr(worker, "PATIENCE_SECONDS", 0)
    yield jobs
    reload(worker)
