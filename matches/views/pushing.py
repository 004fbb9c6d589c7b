"""A socket that only pushes. What a player does goes over HTTP, where CSRF is checked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from matches.identity.viewers import Viewer
from matches.refusals import Refusal, Unavailable
from matches.runtime import addresses, database, limits

logger = logging.getLogger(__name__)

T = TypeVar("T")


class PushingSocket(AsyncWebsocketConsumer):
    scope: Any
    _pushing: asyncio.Task[None] | None = None

    async def push_every_change(self, site_url: str) -> None:
        raise NotImplementedError

    async def connect(self) -> None:
        if reached_at := self._trusted_origin():
            await self.accept()
            self._pushing = asyncio.create_task(self._push(addresses.shareable_url(reached_at)))
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close(4400, "This socket takes no messages.")

    async def disconnect(self, code: int) -> None:
        if self._pushing:
            self._pushing.cancel()

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Daphne raises this between a socket's closing and its telling us so.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def identify(self) -> Viewer:
        return await database.read(Viewer.of_cookies, self.scope["cookies"])

    async def beat_until(self, news: Callable[[], Awaitable[T]], seconds: float) -> T:
        """An empty message every so often lets a page tell a quiet table from a dead socket."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await news()
            await self.send("")

    async def _push(self, site_url: str) -> None:
        """A refusal closes the socket with 4000 plus its HTTP status; the page polls meanwhile."""
        try:
            with limits.waiting(self.scope["client"][0]):
                await self.push_every_change(site_url)
        except Refusal as refusal:
            await self.close(4000 + refusal.status, refusal.code)
        except Exception as error:
            if not isinstance(error, database.OUTAGES):
                logger.exception("A socket failed.")
            await self.close(4000 + Unavailable.status, Unavailable.code)

    def _trusted_origin(self) -> str | None:
        """The site as the caller reached it, unless the call comes from another site's page.

        Channels' own validator would turn away programs, which send no Origin and no cookies of
        anybody else's, and would let any page in when ALLOWED_HOSTS is a wildcard.
        """
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "").lower()
        origin = headers.get(b"origin", f"http://{host}").lower()
        is_ours = origin == settings.PUBLIC_URL or origin.partition("://")[2] == host
        known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        scheme = "https" if self.scope.get("scheme") == "wss" else "http"
        return f"{scheme}://{host}" if is_ours and known_host else None
