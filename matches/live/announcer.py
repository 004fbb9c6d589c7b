"""Says "changed, to version N" to other processes over the channel layer, and hears them.

It keeps an event loop of its own, so that a sweeper with no server can announce too, over one
connection. Without REDIS_URL there is no layer, and all of this is idle.
"""

import asyncio
import secrets
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from channels.layers import get_channel_layer

from matches.runtime import shared_cache

Tell = Callable[[Sequence[str], int], None]

GROUP = "matches"
THIS_PROCESS = secrets.token_hex(8)
PATIENCE_SECONDS = 1

_layer = get_channel_layer("announcements")


def send(topics: Sequence[str], version: int) -> None:
    if _layer:
        news = {"type": "changed", "topics": topics, "version": version, "from": THIS_PROCESS}
        asyncio.run_coroutine_threadsafe(_send(_layer, news), _loop())


@cache
def start_listening(tell: Tell) -> object:
    """The cache holds the running task, and makes further calls harmless."""
    return _layer and asyncio.run_coroutine_threadsafe(_listen(_layer, tell), _loop())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="announcer", daemon=True).start()
    return loop


async def _send(layer: Any, news: dict[str, Any]) -> None:
    """If it is lost, listeners catch up from the database."""
    if shared_cache.is_worth_trying():
        with shared_cache.trying():
            await asyncio.wait_for(layer.group_send(GROUP, news), PATIENCE_SECONDS)


async def _listen(layer: Any, tell: Tell) -> None:
    """One receive loop for the life of the process, since cancelling a receive unsubscribes."""
    while True:
        with shared_cache.trying():
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while True:
                news = await layer.receive(channel)
                if news["from"] != THIS_PROCESS:
                    tell(news["topics"], news["version"])
        await asyncio.sleep(PATIENCE_SECONDS)
