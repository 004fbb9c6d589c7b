"""Waiting for a turn in any of a program's matches."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import F, Q

from matches.game.state import State
from matches.identity.players import Identity
from matches.live import hub
from matches.models import AgentKey, Match, Seat
from matches.records import recent
from matches.records.snapshot import Snapshot, load
from matches.refusals import BadToken
from matches.runtime import database
from matches.runtime.database import SharedRead

Versions = dict[str, int]


class Stamp(NamedTuple):
    version: int
    changed_at: datetime


class Inbox(hub.Listener):
    """One call's view of its player's matches."""

    def __init__(self, identity: Identity, key_digest: str) -> None:
        super().__init__()
        self.identity = identity
        self.key_digest = key_digest
        self._matches: dict[str, Snapshot] = {}
        self._is_stale = True
        self._is_revoked = False

    def running(self) -> list[Snapshot]:
        return [each for each in self._matches.values() if self._plays(each) and not each.is_over]

    def _plays(self, snapshot: Snapshot) -> bool:
        seat = snapshot.seat_of(self.identity)
        return bool(seat and not seat.program_id)

    def versions(self) -> Versions:
        return {each.match.code: each.version for each in self.running()}

    def turns(self) -> list[State]:
        return [each.state(seat) for each, seat in self._owing()]

    def _owing(self) -> Iterator[tuple[Snapshot, Seat]]:
        for each in self._matches.values():
            seats = (seat for seat in each.yet_to_bid() if not (seat.has_left or seat.program_id))
            yield from ((each, seat) for seat in seats if self.identity.holds(seat))

    def offer(self, snapshot: Snapshot) -> None:
        known = self._matches.get(snapshot.match.code)
        is_news = known.version < snapshot.version if known else self._plays(snapshot)
        if snapshot.game and is_news:
            self._matches[snapshot.match.code] = snapshot
            self.wake()

    def hear(self, version: int, snapshot: Snapshot | None) -> None:
        if snapshot:
            self.offer(snapshot)
        else:
            self._is_stale = True
            self.wake()

    @classmethod
    async def catch_up(cls, listeners: Sequence[Self]) -> None:
        stored = await database.read(_in_play, {inbox.identity for inbox in listeners})
        keys = {inbox.key_digest for inbox in listeners if inbox.key_digest}
        revoked = await database.read(_revoked_among, keys)
        for inbox in listeners:
            inbox._is_revoked |= inbox.key_digest in revoked
            versions = {code: stamp.version for code, stamp in stored[inbox.identity].items()}
            if inbox._is_revoked or versions != inbox.versions():
                inbox.hear(0, None)

    async def wait(self, seconds: float) -> None:
        """Until a bid is owed or a match has ended."""
        give_up = self.loop.time() + seconds
        while True:
            changed = self.changed
            if self._is_revoked:
                raise BadToken("That agent key has been revoked.")
            await self.refresh()
            if any(self._owing()) or len(self.running()) < len(self._matches):
                return
            try:
                async with asyncio.timeout_at(give_up):
                    await changed.wait()
            except TimeoutError:
                return

    async def refresh(self) -> None:
        """Takes in the matches that are new or have changed, or are no longer the player's."""
        if not self._is_stale:
            return
        self._is_stale = False
        stored = await _matches_of(self.identity) or {}
        known = self.versions()
        unread = list(known.keys() - stored.keys())
        for code, (version, changed_at) in stored.items():
            if known.get(code, 0) >= version:
                continue
            if kept := recent.matches.as_of(code, version, changed_at):
                self.offer(kept)
            else:
                unread.append(code)
        for snapshot in await database.read(list, map(load, unread)) if unread else ():
            self.offer(snapshot)


@contextmanager
def follow(identity: Identity, key_digest: str = "") -> Iterator[Inbox]:
    """For a registered agent, or the bearer of a token."""
    [topic] = hub.topics_of(identity.agent_id, identity.token_digest)
    with hub.listening(topic, inbox := Inbox(identity, key_digest)):
        yield inbox


def _identities(agent_id: int | None, token_digest: str) -> tuple[Identity, Identity]:
    return Identity(agent_id=agent_id), Identity(token_digest=token_digest)


def _in_play(identities: Collection[Identity]) -> dict[Identity, dict[str, Stamp]]:
    """By player and code, their running matches."""
    agents = [identity.agent_id for identity in identities if identity.agent_id]
    tokens = [identity.token_digest for identity in identities if identity.token_digest]
    # The sum keeps SQLite off the agents' index, by which it would walk their whole histories.
    seats = Seat.objects.alias(agent_number=F("agent") + 0).filter(
        Q(agent_number__in=agents) | Q(token_digest__in=tokens),
        ~Q(kind=Seat.Kind.BOT),
        program=None,
        match__in=Match.objects.filter(status=Match.Status.PLAYING),
    )
    columns = "agent", "token_digest", "match__code", "match__version", "match__changed_at"
    found: dict[Identity, dict[str, Stamp]] = defaultdict(dict)
    for agent_id, token_digest, code, version, changed_at in seats.order_by().values_list(*columns):
        for identity in _identities(agent_id, token_digest):
            found[identity][code] = Stamp(version, changed_at)
    return found


_matches_of = SharedRead(_in_play)


def _revoked_among(digests: set[str]) -> set[str]:
    working = AgentKey.objects.working().filter(digest__in=digests)
    return digests - set(working.values_list("digest", flat=True))
