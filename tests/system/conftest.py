import pytest

from tests.support.daemons import Postgres, Redis


@pytest.fixture(scope="module")
def postgres():
    cluster = Postgres().start()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="module")
def redis():
    running = Redis().start()
    yield running
    running.crash()
