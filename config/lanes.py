"""Which threads answer a page. Each kind of work queues apart, so a crowd delays only its own kind.

The threads are few, since each one that is busy takes the GIL from every table in turn.
"""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from django.urls import Resolver404, resolve

R = TypeVar("R")


class Lane:
    """Threads, and the queue for them. For the event loop only."""

    def __init__(self, name: str, *, threads: int, places: int) -> None:
        self.places = places
        self._taken = 0
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    @property
    def is_full(self) -> bool:
        return self._taken >= self.places

    async def run(self, work: Callable[..., R], *args: Any) -> R:
        self._taken += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(partial(work, *args)))
        finally:
            self._taken -= 1


# These mostly wait, for the writing thread or for a locked row.
TABLES = Lane("table", threads=32, places=2_000)
# These only read and render, and a whole room may ask at the same moment.
TABLE_PAGES = Lane("table page", threads=2, places=2_000)
# The room asks as its tables end, which is when the writing thread most needs the GIL.
TOURNAMENT_PAGES = Lane("tournament page", threads=1, places=2_000)
# A class of 60 fits, and the last in the queue is answered before a proxy gives up.
PASSWORDS = Lane("password", threads=max(2, os.cpu_count() or 1), places=100)
MAIL = Lane("mail", threads=4, places=100)
PIECES = Lane("piece", threads=1, places=100)
"""Makes downloads and streamed answers, a piece of each in turn."""
# These wait for the solver's process, all but a few, which tell the rest to come back.
PUZZLES = Lane("puzzle", threads=20, places=2_000)
PAGES = Lane("page", threads=4, places=2_000)

FORMS = {
    "admin:auth_user_password_change": PASSWORDS,
    "admin:lobby_user_add": PASSWORDS,
    "admin:login": PASSWORDS,
    "admin:password_change": PASSWORDS,
    "accounts:change_email": PASSWORDS,
    "accounts:change_password": PASSWORDS,
    "accounts:delete": PASSWORDS,
    "accounts:login": PASSWORDS,
    "accounts:request_reset": MAIL,
    "accounts:reset": PASSWORDS,
    "accounts:signup": PASSWORDS,
}
DOWNLOADS = (".csv", "/matches.json", "/data.json")


def lane_for(method: str, path: str) -> Lane:
    if path.startswith("/m/"):
        return TABLES if method == "POST" else TABLE_PAGES
    if path.startswith("/healthz"):
        return TABLES
    if path.startswith(("/puzzles/", "/try/")):
        return PUZZLES
    if path.endswith(DOWNLOADS):
        return PIECES
    if path.startswith("/t/") and method != "POST":
        return TOURNAMENT_PAGES
    try:
        return FORMS.get(resolve(path).view_name, PAGES) if method == "POST" else PAGES
    except Resolver404:
        return PAGES
