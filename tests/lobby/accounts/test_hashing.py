from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from lobby.accounts import passwords
from matches.runtime import limits


def test_a_password_stored_by_djangos_own_hasher_still_opens():
    stored = PBKDF2PasswordHasher().encode("paper lantern", "salt", iterations=10)

    assert passwords.QueueingHasher().verify("paper lantern", stored)
    assert not passwords.QueueingHasher().verify("paper lanterns", stored)


def test_a_hash_waits_for_a_free_core(monkeypatch):
    monkeypatch.setattr(passwords, "HASHING", limits.Queue(1))
    with ThreadPoolExecutor() as pool:
        with passwords.HASHING.turn():
            hashing = pool.submit(passwords.QueueingHasher().encode, "paper lantern", "salt", 10)
            with pytest.raises(TimeoutError):
                hashing.result(timeout=0.1)
        assert hashing.result().startswith("pbkdf2_sha256$10$")
