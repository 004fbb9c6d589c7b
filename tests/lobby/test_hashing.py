from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from lobby.accounts import passwords


def test_a_password_stored_by_djangos_own_hasher_still_opens():
    stored = PBKDF2PasswordHasher().encode("paper lantern", "salt", iterations=10)

    assert passwords.QueueingHasher().verify("paper lantern", stored)
    assert not passwords.QueueingHasher().verify("paper lanterns", stored)


def test_a_hash_waits_for_a_free_core(monkeypatch):
    cores = Semaphore(0)
    monkeypatch.setattr(passwords, "_cores_for_hashing", cores)

    with ThreadPoolExecutor() as pool:
        hashing = pool.submit(passwords.QueueingHasher().encode, "paper lantern", "salt", 10)
        with pytest.raises(TimeoutError):
            hashing.result(timeout=0.1)
        cores.release()

        assert hashing.result().startswith("pbkdf2_sha256$10$")
