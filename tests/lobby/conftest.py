import pytest

from tests.support.accounts import player


@pytest.fixture
def ada(db):
    return player("Ada", email="ada@example.org")


@pytest.fixture
def bea(db):
    return player("Bea")
