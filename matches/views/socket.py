"""The table's socket. It only pushes; what a player does goes over HTTP, where CSRF is checked."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from matches.display import fragments
from matches.identity.players import Identity
from matches.live import audience, hub
from matches.records.snapshot import require_code
from matches.refusals import Refusal, Unavailable
from matches.runtime import addresses, limits
from matches.runtime.database import OUTAGES

logger = logging.getLogger(__name__)


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class TableSocket(AsyncWebsocketConsumer):
    code: str
    is_spectator = False
    _audience_shown: int | None = None
    _pushing: asyncio.Task[None] | None = None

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

    async def show_audience(self, size: int) -> None:
        if size != self._audience_shown:
            self._audience_shown = size
            await self.send(fragments.render_audience(size))

    async def _push(self, site_url: str) -> None:
        """A refusal closes the socket with 4000 plus its HTTP status; the page polls meanwhile."""
        try:
            await self._push_every_change(site_url)
        except Refusal as refusal:
            await self.close(4000 + refusal.status, refusal.code)
        except Exception as error:
            if not isinstance(error, OUTAGES):
                logger.exception("A table's socket failed.")
            await self.close(4000 + Unavailable.status, Unavailable.code)
        finally:
            audience.discard(self)

    async def _push_every_change(self, site_url: str) -> None:
        scope: Any = self.scope
        self.code = require_code(scope["url_route"]["kwargs"]["code"])
        caller = Identity.of_browser(scope["cookies"], scope["user"].pk)
        with limits.waiting(scope["client"][0]), hub.follow(self.code) as feed:
            snapshot = await feed.current()
            pushes = fragments.Pushes(site_url, caller)
            audience.add(self)
            while True:
                self.is_spectator = snapshot.seat_of(caller) is None
                await self.send(pushes.render(snapshot))
                snapshot = await feed.after(snapshot)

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
