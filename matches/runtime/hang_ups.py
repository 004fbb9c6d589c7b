"""Giving up on an answer whose caller has gone."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine


async def until_hang_up(
    answer: Coroutine[None, None, None], receive: Callable[[], Awaitable[object]]
) -> None:
    """Call it once the body is read: all that can arrive after that is the disconnect."""
    answering = asyncio.create_task(answer)
    hang_up = asyncio.ensure_future(receive())
    hang_up.add_done_callback(lambda _: answering.cancel())
    try:
        await answering
    finally:
        hang_up.cancel()
