"""Which agents are online. One write renews all of a process's, so a call writes nothing."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from django.utils import timezone

from matches.live import hub
from matches.models import Agent, AgentKey
from matches.runtime import database

RENEW_EVERY = timedelta(seconds=5)
LIFE = timedelta(seconds=20)

_calling: Counter[int] = Counter()
_called_lately: set[int] = set()


@asynccontextmanager
async def attending(
    agent: Agent, accept: int, ladder: bool, key_digest: str = ""
) -> AsyncIterator[None]:
    """For the length of a call. `agent` has just been read, so it shows what is stored."""
    stored = agent.accepts, agent.plays_ladder, agent.online_with
    is_as_stored = stored == (accept, ladder, key_digest)
    soon = timezone.now() + RENEW_EVERY
    if not is_as_stored or (accept and (agent.online_until or soon) <= soon):
        await database.write(_store_wishes, agent.pk, accept, ladder, key_digest)
    if not accept:
        yield
        return
    _calling[agent.pk] += 1
    hub.run_once("renew presence", _renew_while_called)
    try:
        yield
    finally:
        _calling[agent.pk] -= 1
        _called_lately.add(agent.pk)
        if not _calling[agent.pk]:
            del _calling[agent.pk]


async def _renew_while_called() -> None:
    while _calling or _called_lately:
        await asyncio.sleep(RENEW_EVERY.total_seconds())
        present = _called_lately | _calling.keys()
        _called_lately.clear()
        with suppress(*database.OUTAGES):
            await database.write(_renew, present)


@database.writes
def _store_wishes(agent_id: int, accept: int, ladder: bool, key_digest: str) -> None:
    _renew([agent_id])
    # Asked with the row locked, since the key may have been revoked after the call was let in.
    if not AgentKey.objects.filter(digest=key_digest, revoked_at__isnull=False).exists():
        agent = Agent.objects.filter(pk=agent_id)
        agent.update(accepts=accept, plays_ladder=ladder, online_with=key_digest)


@database.writes
def _renew(agent_ids: Collection[int]) -> None:
    # In order, as `challenges.reserve` locks them.
    rows = Agent.objects.filter(pk__in=agent_ids).order_by("pk").select_for_update(no_key=True)
    locked = Agent.objects.filter(pk__in=rows.values("pk"))
    locked.update(online_until=timezone.now() + LIFE)


def shorten_overlong() -> None:
    """After the time has moved back, an agent that has gone would stay online for as long."""
    now = timezone.now()
    overlong = Agent.objects.filter(online_until__gt=now + 2 * LIFE)
    if overlong.exists():
        database.writes(overlong.update)(online_until=now + RENEW_EVERY)
