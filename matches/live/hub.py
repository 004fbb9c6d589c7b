"""This process's news of the matches that somebody here is following.

News comes three ways. A change made in this process arrives whole. One made elsewhere is announced
on the channel layer, if there is one. And once a second the hub compares versions with the
database, so that a lost announcement costs only a moment.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from matches.models import Match
from matches.records.snapshot import Snapshot, load
from matches.released import old_names
from matches.runtime import database

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 1
CODES_PER_QUERY = 500


class Feed:
    """One match's latest snapshot, shared by all its followers. It lives on the event loop."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.loop = asyncio.get_running_loop()
        self.followers = 0
        self.version = 0
        self.latest: Snapshot | None = None
        self._changed = asyncio.Event()
        self._reading = asyncio.Lock()

    def offer(self, snapshot: Snapshot) -> None:
        if snapshot.match.version > self.version:
            self.latest, self.version = snapshot, snapshot.match.version
            self._changed.set()
            self._changed = asyncio.Event()

    async def refresh(self) -> Snapshot:
        snapshot = await database.read(load, self.code)
        self.offer(snapshot)
        return snapshot

    async def current(self) -> Snapshot:
        """The latest snapshot, read once however many followers arrive together."""
        async with self._reading:
            return self.latest or await self.refresh()

    async def after(self, seen: Snapshot) -> Snapshot:
        """The latest snapshot, as soon as there is one newer than `seen`."""
        self.offer(seen)
        while self.latest is None or self.version <= seen.match.version:
            await self._changed.wait()
        return self.latest

    async def until(
        self, seen: Snapshot, is_awaited: Callable[[Snapshot], bool], seconds: float
    ) -> Snapshot:
        """Wait for a snapshot that is awaited or for the match's end; `seconds` at the most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (is_awaited(seen) or seen.match.is_over):
                    seen = await self.after(seen)
        return seen


_feeds: dict[str, Feed] = {}
_tasks: dict[str, asyncio.Task[None]] = {}


@contextmanager
def follow(code: str) -> Iterator[Feed]:
    """Follow first and read afterwards, so that no change can fall between the two."""
    feed = _feeds.get(code) or _feeds.setdefault(code, Feed(code))
    feed.followers += 1
    run_once("catch up", _catch_up_while_followed)
    try:
        yield feed
    finally:
        feed.followers -= 1
        if not feed.followers:
            del _feeds[code]


def publish(snapshot: Snapshot, **_: Any) -> None:
    """Hand over a change made in this process. Safe on any thread."""
    if feed := _feeds.get(snapshot.match.code):
        feed.loop.call_soon_threadsafe(feed.offer, snapshot)


def hear_of(code: str, version: int) -> None:
    """Take note of a change made in another process. Safe on any thread."""
    feed = _feeds.get(code)
    if feed and version > feed.version:
        asyncio.run_coroutine_threadsafe(_refresh_quietly(feed), feed.loop)


def run_once(name: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
    """Start a background task, unless the one of that name is still running."""
    if name not in _tasks or _tasks[name].done():
        _tasks[name] = asyncio.create_task(work(), name=name)


async def _catch_up_while_followed() -> None:
    while _feeds:
        await asyncio.sleep(CATCH_UP_SECONDS)
        # A feed with no version yet has a follower who is reading it now.
        codes = [code for code, feed in _feeds.items() if feed.version]
        with suppress(*database.OUTAGES):
            for code, version in await database.read(_stored_versions, codes):
                hear_of(code, version)


async def _refresh_quietly(feed: Feed) -> None:
    try:
        await feed.refresh()
    except Exception as error:
        logger.warning("Match %s could not be read for its followers: %r", feed.code, error)


def _stored_versions(codes: list[str]) -> list[tuple[str, int]]:
    versions: list[tuple[str, int]] = []
    for start in range(0, len(codes), CODES_PER_QUERY):
        matches = Match.objects.filter(code__in=codes[start : start + CODES_PER_QUERY])
        versions += matches.values_list("code", "version")
    return versions


__getattr__ = old_names(__name__)
