"""The one way to wait for a change: to a match, a player's turns, or anything else with a code.

News comes three ways. A match changed in this process arrives whole. A change made elsewhere is
announced on the channel layer, if there is one. And once a second the hub compares versions with
the database, so that a lost announcement costs only a moment.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, Protocol, Self, TypeVar

from django.db.models import Model

from matches.live import announcer
from matches.models import Match
from matches.records.snapshot import Snapshot, load
from matches.runtime import database

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 1
CODES_PER_QUERY = 500


class Listener:
    """Whatever waits for news of a topic. It lives on the event loop."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.changed = asyncio.Event()

    def hear(self, version: int, snapshot: Snapshot | None) -> None:
        """Of a change, which comes with the match if it was made to one in this process."""
        raise NotImplementedError

    @classmethod
    async def catch_up(cls, listeners: Sequence[Self]) -> None:
        """Compare all of this kind with the database."""
        raise NotImplementedError

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


# Each list is replaced and never altered, since the writing thread reads them.
_listeners: dict[str, list[Listener]] = {}
_tasks: dict[str, asyncio.Task[None]] = {}


@contextmanager
def listening(topic: str, listener: Listener) -> Iterator[None]:
    """Listen first and read afterwards, so that no change can fall between the two."""
    _listeners[topic] = [*_listeners.get(topic, ()), listener]
    run_once("catch up", _catch_up_while_listened_to)
    try:
        yield
    finally:
        _listeners[topic] = [other for other in _listeners[topic] if other is not listener]
        if not _listeners[topic]:
            del _listeners[topic]


def topics_of(agent_id: int | None, token_digest: str | None) -> list[str]:
    """Where a program hears of all its matches."""
    return [topic for topic in (agent_id and f"agent {agent_id}", token_digest) if topic]


def publish(snapshot: Snapshot, **_: Any) -> None:
    players = (topics_of(s.agent_id, s.token_digest) for s in snapshot.seats if not s.is_bot)
    announce([snapshot.match.code, *chain(*players)], snapshot.version, snapshot)


def announce(topics: Sequence[str], version: int, snapshot: Snapshot | None = None) -> None:
    """Tell every process of a change that has been committed. Safe on any thread."""
    tell(topics, version, snapshot)
    announcer.send(topics, version)


def tell(topics: Sequence[str], version: int, snapshot: Snapshot | None = None) -> None:
    for topic in topics:
        for listener in _listeners.get(topic, ()):
            listener.loop.call_soon_threadsafe(listener.hear, version, snapshot)


def run_once(name: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
    """Start a background task, unless the one of that name is still running."""
    if name not in _tasks or _tasks[name].done():
        _tasks[name] = asyncio.create_task(work(), name=name)


async def _catch_up_while_listened_to() -> None:
    while _listeners:
        await asyncio.sleep(CATCH_UP_SECONDS)
        kinds = defaultdict(list)
        for listener in chain(*_listeners.values()):
            kinds[type(listener)].append(listener)
        for kind, listeners in kinds.items():
            with suppress(*database.OUTAGES):
                await kind.catch_up(listeners)


class Followed(Protocol):
    @property
    def version(self) -> int: ...

    @property
    def is_over(self) -> bool: ...


T = TypeVar("T", bound=Followed)


@dataclass(frozen=True)
class Source(Generic[T]):
    """A kind of thing to follow. Its model has a `version`, and a `code` that is its own."""

    model: type[Model]
    load: Callable[[str], T]

    def versions(self, codes: Sequence[str]) -> dict[str, int]:
        rows = self.model._default_manager.filter(code__in=codes)
        return dict(rows.values_list("code", "version"))


MATCHES = Source(Match, load)


class Feed(Listener, Generic[T]):
    """One thing's latest snapshot, shared by all who follow it."""

    def __init__(self, code: str, source: Source[T]) -> None:
        super().__init__()
        self.code, self.source = code, source
        self.followers = self.version = 0
        self.latest: T | None = None
        self.registration = ExitStack()
        self._reading = asyncio.Lock()
        self._refreshes: set[asyncio.Task[None]] = set()

    def hear(self, version: int, snapshot: Any) -> None:
        if snapshot and self.source.load is load:
            self.offer(snapshot)
        elif version > self.version:
            self._refreshes.add(task := asyncio.create_task(self._refresh_quietly(version)))
            task.add_done_callback(self._refreshes.discard)

    @classmethod
    async def catch_up(cls, listeners: Sequence[Self]) -> None:
        for source in {feed.source for feed in listeners}:
            # A feed with no version yet has a follower who is reading it now.
            feeds = [feed for feed in listeners if feed.version and feed.source is source]
            for batch in database.batches(feeds, CODES_PER_QUERY):
                stored = await database.read(source.versions, [feed.code for feed in batch])
                for feed in batch:
                    feed.hear(stored.get(feed.code, 0), None)

    def offer(self, snapshot: T) -> None:
        if snapshot.version > self.version:
            self.latest, self.version = snapshot, snapshot.version
            self.wake()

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
            await self.changed.wait()
        return self.latest

    async def until(self, seen: T, is_awaited: Callable[[T], bool], seconds: float) -> T:
        """Wait for a snapshot that is awaited or for the end; `seconds` at the most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (is_awaited(seen) or seen.is_over):
                    seen = await self.after(seen)
        return seen

    async def _refresh_quietly(self, version: int) -> None:
        try:
            await self.current(version)
        except Exception as error:
            logger.warning("%s could not be read for its followers: %r", self.code, error)


def follow(code: str) -> AbstractContextManager[Feed[Snapshot]]:
    return follow_in(MATCHES, code)


@contextmanager
def follow_in(source: Source[T], code: str) -> Iterator[Feed[T]]:
    feeds = (each for each in _listeners.get(code, ()) if isinstance(each, Feed))
    if (feed := next((each for each in feeds if each.source is source), None)) is None:
        feed = Feed(code, source)
        feed.registration.enter_context(listening(code, feed))
    feed.followers += 1
    try:
        yield feed
    finally:
        feed.followers -= 1
        if not feed.followers:
            feed.registration.close()
