"""This process's news of what somebody here is following: a match, or anything else with a code.

News comes three ways. A match changed in this process arrives whole. A change made elsewhere is
announced on the channel layer, if there is one. And once a second the hub compares versions with
the database, so that a lost announcement costs only a moment.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from django.db.models import Model

from matches.models import Match
from matches.records.snapshot import Snapshot, load
from matches.runtime import database

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 1
CODES_PER_QUERY = 500


class Versioned(Protocol):
    @property
    def version(self) -> int: ...

    @property
    def is_over(self) -> bool: ...


T = TypeVar("T", bound=Versioned)


@dataclass(frozen=True)
class Source(Generic[T]):
    """A kind of thing to follow. Its model has a `version`, and a `code` that is its own."""

    model: type[Model]
    load: Callable[[str], T]


MATCHES = Source(Match, load)


class Feed(Generic[T]):
    """One thing's latest snapshot, shared by all its followers. It lives on the event loop."""

    def __init__(self, code: str, source: Source[Any] = MATCHES) -> None:
        self.code = code
        self.source: Source[T] = source
        self.loop = asyncio.get_running_loop()
        self.followers = 0
        self.version = 0
        self.latest: T | None = None
        self._changed = asyncio.Event()
        self._reading = asyncio.Lock()

    def offer(self, snapshot: T) -> None:
        if snapshot.version > self.version:
            self.latest, self.version = snapshot, snapshot.version
            self._changed.set()
            self._changed = asyncio.Event()

    async def refresh(self) -> T:
        snapshot = await database.read(self.source.load, self.code)
        self.offer(snapshot)
        return snapshot

    async def current(self, at_least: int = 0) -> T:
        """The latest snapshot, read once however many ask for it together."""
        async with self._reading:
            return self.latest if self.latest and self.version >= at_least else await self.refresh()

    async def after(self, seen: T) -> T:
        """The latest snapshot, as soon as there is one newer than `seen`."""
        self.offer(seen)
        while self.latest is None or self.version <= seen.version:
            await self._changed.wait()
        return self.latest

    async def until(self, seen: T, is_awaited: Callable[[T], bool], seconds: float) -> T:
        """Wait for a snapshot that is awaited or for the end; `seconds` at the most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (is_awaited(seen) or seen.is_over):
                    seen = await self.after(seen)
        return seen


_feeds: dict[tuple[Source[Any], str], Feed[Any]] = {}
_sources: set[Source[Any]] = set()
_tasks: dict[str, asyncio.Task[None]] = {}


def follow(code: str) -> AbstractContextManager[Feed[Snapshot]]:
    return follow_in(MATCHES, code)


@contextmanager
def follow_in(source: Source[T], code: str) -> Iterator[Feed[T]]:
    """Follow first and read afterwards, so that no change can fall between the two."""
    feed = _feeds.get((source, code)) or _feeds.setdefault((source, code), Feed(code, source))
    _sources.add(source)
    feed.followers += 1
    run_once("catch up", _catch_up_while_followed)
    try:
        yield feed
    finally:
        feed.followers -= 1
        if not feed.followers:
            del _feeds[source, code]


def publish(snapshot: Snapshot, **_: Any) -> None:
    """Hand over a change made in this process. Safe on any thread."""
    if feed := _feeds.get((MATCHES, snapshot.match.code)):
        feed.loop.call_soon_threadsafe(feed.offer, snapshot)


def hear_of(code: str, version: int) -> None:
    """Take note of a change that has yet to be read. Safe on any thread."""
    for source in tuple(_sources):
        feed = _feeds.get((source, code))
        if feed and version > feed.version:
            asyncio.run_coroutine_threadsafe(_refresh_quietly(feed, version), feed.loop)


def run_once(name: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
    """Start a background task, unless the one of that name is still running."""
    if name not in _tasks or _tasks[name].done():
        _tasks[name] = asyncio.create_task(work(), name=name)


async def _catch_up_while_followed() -> None:
    while _feeds:
        await asyncio.sleep(CATCH_UP_SECONDS)
        for source in tuple(_sources):
            # A feed with no version yet has a follower who is reading it now.
            codes = [f.code for f in _feeds.values() if f.version and f.source is source]
            with suppress(*database.OUTAGES):
                for code, version in await database.read(_stored_versions, source.model, codes):
                    hear_of(code, version)


async def _refresh_quietly(feed: Feed[Any], version: int) -> None:
    try:
        await feed.current(version)
    except Exception as error:
        logger.warning("%s could not be read for its followers: %r", feed.code, error)


def _stored_versions(model: type[Model], codes: list[str]) -> list[tuple[str, int]]:
    versions: list[tuple[str, int]] = []
    for start in range(0, len(codes), CODES_PER_QUERY):
        rows = model._default_manager.filter(code__in=codes[start : start + CODES_PER_QUERY])
        versions += rows.values_list("code", "version")
    return versions
