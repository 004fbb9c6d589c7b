"""Sockets, which only push. What a player does goes over HTTP, where CSRF is checked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.http.request import split_domain_port, validate_host
from django.urls import re_path
from django.utils import translation

from matches.display import fragments
from matches.identity.browsers import is_suspended, request_from
from matches.identity.hidden_names import HiddenNames, hidden_from
from matches.identity.players import Identity
from matches.live import audience, hub
from matches.records.snapshot import Snapshot, require_code
from matches.refusals import Refusal, Unavailable
from matches.runtime import addresses, database, limits

logger = logging.getLogger(__name__)

T = TypeVar("T")


# A player must learn of a dead socket well within a turn.
PLAYERS_BEAT_SECONDS = 2
SPECTATORS_BEAT_SECONDS = 10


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

    async def beat_until(self, news: Callable[[], Awaitable[T]], seconds: float) -> T:
        """An empty message every so often lets a page tell a quiet table from a dead socket."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await news()
            await self.send("")

    async def _push(self, site_url: str) -> None:
        """A refusal closes the socket with 4000 plus its HTTP status; the page polls meanwhile."""
        translation.activate(self._language())
        try:
            with limits.waiting(self.scope["client"][0]):
                await self.push_every_change(site_url)
        except Refusal as refusal:
            await self.close(4000 + refusal.status, refusal.code)
        except Exception as error:
            if not isinstance(error, database.OUTAGES):
                logger.exception("A socket failed.")
            await self.close(4000 + Unavailable.status, Unavailable.code)

    def _language(self) -> str:
        """That of the page, which names it, since not every browser sends its own with a socket."""
        asked = QueryDict(self.scope["query_string"]).get("language", "")
        return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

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


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class TableSocket(PushingSocket):
    code: str
    is_spectator = False
    _audience_shown: int | None = None

    async def show_audience(self, size: int) -> None:
        if size != self._audience_shown:
            self._audience_shown = size
            # The task that counts is every socket's, and has the language of the first.
            with translation.override(self._language()):
                html = fragments.render_audience(size)
            await self.send(html)

    async def push_every_change(self, site_url: str) -> None:
        self.code = require_code(self.scope["url_route"]["kwargs"]["code"])
        with hub.follow(self.code) as feed:
            audience.add(self)
            try:
                await self._push_feed(feed, fragments.Pushes(site_url, Identity()))
            finally:
                audience.discard(self)

    async def _push_feed(self, feed: hub.Feed[Snapshot], pushes: fragments.Pushes) -> None:
        snapshot, proved = await feed.current(), None
        while True:
            # A sign-in can end while a socket is open, so a seat is shown only on fresh proof.
            if proved is None or proved != _claim(snapshot, pushes):
                pushes.identity, pushes.is_suspended, pushes.hidden = await database.read(
                    self._identify
                )
                proved = _claim(snapshot, pushes)
            self.is_spectator = not proved
            await self.send(pushes.render(snapshot))
            seconds = SPECTATORS_BEAT_SECONDS if self.is_spectator else PLAYERS_BEAT_SECONDS
            snapshot = await self.beat_until(partial(feed.after, snapshot), seconds)

    def _identify(self) -> tuple[Identity, bool, HiddenNames]:
        request = request_from(self.scope["cookies"])
        return Identity.of_request(request), is_suspended(request), hidden_from(request)


def _claim(snapshot: Snapshot, pushes: fragments.Pushes) -> tuple[object, ...]:
    seat = snapshot.seat_of(pushes.identity)
    return (seat.pk, seat.user_id, seat.revocations) if seat else ()


socket_urlpatterns: list[Any] = [
    re_path(r"^m/(?P<code>[^/]+)/socket$", TableSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
