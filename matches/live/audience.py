"""How many are watching each match, counted across processes through the database."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Protocol

from django.db.models import Sum
from django.utils import timezone

from matches.live import hub
from matches.live.announcer import THIS_PROCESS
from matches.models import Audience
from matches.runtime import database

COUNT_SECONDS = 1
LIFE = timedelta(seconds=20)


class Socket(Protocol):
    code: str
    is_spectator: bool

    async def show_audience(self, size: int) -> None: ...


_sockets: set[Socket] = set()


def add(socket: Socket) -> None:
    _sockets.add(socket)
    hub.run_once("count audiences", _count_while_open)


def discard(socket: Socket) -> None:
    _sockets.discard(socket)


def sizes(*codes: str) -> dict[str, int]:
    """Spectators by match: of the matches named, or else of all that have any."""
    rows = Audience.objects.filter(expires_at__gt=timezone.now())
    if codes:
        rows = rows.filter(code__in=codes)
    return dict(rows.values_list("code").annotate(Sum("size")))


def count_poller(code: str, guest_digest: str) -> None:
    """A spectator with no socket counts for as long as they keep asking."""
    fresh = Audience.objects.filter(expires_at__gt=timezone.now() + LIFE / 2)
    if not fresh.filter(code=code, source=guest_digest).exists():
        _store(guest_digest, {code: 1})


async def _count_while_open() -> None:
    stored: Counter[str] = Counter()
    stored_at = timezone.now()
    while _sockets or stored:
        await asyncio.sleep(COUNT_SECONDS)
        here = Counter(socket.code for socket in _sockets if socket.is_spectator)
        with suppress(*database.OUTAGES):
            changed = {code: here[code] for code in here | stored if here[code] != stored[code]}
            if changed or (here and timezone.now() - stored_at > LIFE / 2):
                await database.write(_store, THIS_PROCESS, changed, renew=True)
                stored, stored_at = here, timezone.now()
            everywhere = await database.read(sizes)
            for socket in list(_sockets):
                await socket.show_audience(everywhere.get(socket.code, 0))


@database.writes
def _store(source: str, changed: Mapping[str, int], *, renew: bool = False) -> None:
    now = timezone.now()
    if renew:
        Audience.objects.filter(source=source).update(expires_at=now + LIFE)
    Audience.objects.bulk_create(
        [
            Audience(code=code, source=source, size=size, expires_at=now + LIFE)
            for code, size in changed.items()
        ],
        update_conflicts=True,
        unique_fields=["code", "source"],
        update_fields=["size", "expires_at"],
    )
    # An hour's margin keeps this off the rows that a stalled process is about to renew.
    long_dead = Audience.objects.filter(expires_at__lt=now - timedelta(hours=1))
    (Audience.objects.filter(source=source, size=0) | long_dead).delete()
