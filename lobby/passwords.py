"""Hashing passwords without starving the tables."""

import os
import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_cores_for_hashing = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's own hash, a few at a time.

    Each takes a core for a good part of a second. When a class signs up together, thirty at once
    would leave whoever holds the database's lock too little time to release it.
    """

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            connection.close()  # so that the queue does not drain PostgreSQL's pool
        with _cores_for_hashing:
            return super().encode(password, salt, iterations)
