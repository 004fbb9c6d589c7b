"""This process's news of the players who are waiting for a turn in any of their matches.

As in the hub, a change made here arrives whole, one made elsewhere is announced, and once a second
everything is compared with the database.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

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


class Inbox:
    """One call's view of its player's matches. It lives on the event loop."""

    def __init__(self, player: Identity, key_digest: str) -> None:
        self.player = player
        self.key_digest = key_digest
        self.loop = asyncio.get_running_loop()
        self._matches: dict[str, Snapshot] = {}
        self._is_stale = True
        self._is_revoked = False
        self._changed = asyncio.Event()

    def running(self) -> list[Snapshot]:
        held = (each for each in self._matches.values() if each.seat_of(self.player))
        return [each for each in held if not each.match.is_over]

    def versions(self) -> Versions:
        return {each.match.code: each.version for each in self.running()}

    def turns(self) -> list[State]:
        return [each.state(seat) for each, seat in self._owing()]

    def _owing(self) -> Iterator[tuple[Snapshot, Seat]]:
        for each in self._matches.values():
            seats = (seat for seat in each.yet_to_bid() if not seat.has_left)
            yield from ((each, seat) for seat in seats if self.player.holds(seat))

    def offer(self, snapshot: Snapshot) -> None:
        known = self._matches.get(snapshot.match.code)
        if snapshot.game and (known is None or known.version < snapshot.version):
            self._matches[snapshot.match.code] = snapshot
            self._changed.set()

    def doubt(self, *, is_revoked: bool = False) -> None:
        self._is_stale = True
        self._is_revoked |= is_revoked
        self._changed.set()

    async def wait(self, seconds: float) -> None:
        """Until a bid is owed or a match has ended."""
        give_up = self.loop.time() + seconds
        while True:
            self._changed.clear()
            if self._is_revoked:
                raise BadToken("That agent key has been revoked.")
            await self.catch_up()
            if any(self._owing()) or len(self.running()) < len(self._matches):
                return
            try:
                async with asyncio.timeout_at(give_up):
                    await self._changed.wait()
            except TimeoutError:
                return

    async def catch_up(self) -> None:
        """Takes in the matches that are new or have changed, or are no longer the player's."""
        if not self._is_stale:
            return
        self._is_stale = False
        stored = await _matches_of(self.player) or {}
        known = self.versions()
        unread = list(known.keys() - stored.keys())
        for code, (version, changed_at) in stored.items():
            if known.get(code, 0) >= version:
                continue
            if kept := recent.as_of(code, changed_at):
                self.offer(kept)
            else:
                unread.append(code)
        for snapshot in await database.read(list, map(load, unread)) if unread else ():
            self.offer(snapshot)


_inboxes: dict[Identity, list[Inbox]] = {}


@contextmanager
def follow(player: Identity, key_digest: str = "") -> Iterator[Inbox]:
    """`player` is a registered agent, or the bearer of a token."""
    inbox = Inbox(player, key_digest)
    # Replaced and never altered, since the writing thread reads these lists.
    _inboxes[player] = [*_inboxes.get(player, ()), inbox]
    hub.run_once("catch up on turns", _catch_up_while_followed)
    try:
        yield inbox
    finally:
        _inboxes[player] = [other for other in _inboxes[player] if other is not inbox]
        if not _inboxes[player]:
            del _inboxes[player]


def sitters(snapshot: Snapshot) -> list[tuple[int | None, str]]:
    return [(seat.agent_id, seat.token_digest) for seat in snapshot.seats if not seat.is_bot]


def publish(snapshot: Snapshot, **_: Any) -> None:
    """Hand over a change made in this process. Safe on any thread."""
    for inbox in _inboxes_of(sitters(snapshot)):
        inbox.loop.call_soon_threadsafe(inbox.offer, snapshot)


def hear_of(seated: Iterable[tuple[int | None, str]]) -> None:
    """Take note of a change made in another process. Safe on any thread."""
    for inbox in _inboxes_of(seated):
        inbox.loop.call_soon_threadsafe(inbox.doubt)


def _inboxes_of(seated: Iterable[tuple[int | None, str]]) -> Iterator[Inbox]:
    for agent_id, token_digest in seated if _inboxes else ():
        for player in _identities(agent_id, token_digest):
            yield from _inboxes.get(player, ())


def _identities(agent_id: int | None, token_digest: str) -> tuple[Identity, Identity]:
    return Identity(agent_id=agent_id), Identity(token_digest=token_digest)


def _in_play(players: Collection[Identity]) -> dict[Identity, dict[str, Stamp]]:
    """By player and code, their running matches."""
    agents = [player.agent_id for player in players if player.agent_id]
    tokens = [player.token_digest for player in players if player.token_digest]
    # The sum keeps SQLite off the agents' index, by which it would walk their whole histories.
    seats = Seat.objects.alias(sitter=F("agent") + 0).filter(
        Q(sitter__in=agents) | Q(token_digest__in=tokens),
        ~Q(kind=Seat.Kind.BOT),
        match__in=Match.objects.filter(status=Match.Status.PLAYING),
    )
    columns = "agent", "token_digest", "match__code", "match__version", "match__changed_at"
    found: dict[Identity, dict[str, Stamp]] = defaultdict(dict)
    for agent_id, token_digest, code, version, changed_at in seats.order_by().values_list(*columns):
        for player in _identities(agent_id, token_digest):
            found[player][code] = Stamp(version, changed_at)
    return found


_matches_of = SharedRead(_in_play)


async def _catch_up_while_followed() -> None:
    while _inboxes:
        await asyncio.sleep(hub.CATCH_UP_SECONDS)
        inboxes = list(chain(*_inboxes.values()))
        keys = {inbox.key_digest for inbox in inboxes if inbox.key_digest}
        with suppress(*database.OUTAGES):
            stored = await database.read(_in_play, list(_inboxes))
            revoked = await database.read(_revoked_among, keys)
            for inbox in inboxes:
                is_revoked = inbox.key_digest in revoked
                versions = {code: stamp.version for code, stamp in stored[inbox.player].items()}
                if is_revoked or versions != inbox.versions():
                    inbox.doubt(is_revoked=is_revoked)


def _revoked_among(digests: set[str]) -> set[str]:
    working = AgentKey.objects.working().filter(digest__in=digests)
    return digests - set(working.values_list("digest", flat=True))
