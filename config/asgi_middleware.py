"""What a request passes through before it reaches Django."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.utils.http import http_date

from matches.runtime import limits

Application = Callable[[Any, Any, Any], Awaitable[None]]


PAGES_AT_ONCE = 2
PLACE_SECONDS = 0.1
STOPPING_SECONDS = 60


def behind_trusted_proxies(application: Application) -> Application:
    async def with_true_client(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(true_scope(scope, settings.TRUSTED_PROXIES), receive, send)

    return with_true_client


def true_scope(scope: dict[str, Any], proxies: int) -> dict[str, Any]:
    # A Unix socket has no address to give. Daphne takes the root path from a request's header,
    # which would let the sender put anything between the host and the path of every link.
    scope = {**scope, "client": scope.get("client") or ("", 0), "root_path": ""}
    if not proxies:
        return scope
    # Each proxy appends the address it saw, so anything further left is the caller's own claim.
    addresses = _header_values(scope, b"x-forwarded-for")[-proxies:]
    if addresses:
        scope["client"] = (addresses[0], 0)
    if _header_values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return scope


def _header_values(scope: dict[str, Any], wanted: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == wanted]
    return [value.strip() for line in lines for value in line.split(",")]


def with_date_header(application: Application) -> Application:
    async def dated(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def send_dated(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"Date", http_date().encode())]
            await send(message)

        await application(scope, receive, send_dated)

    return dated


class Paced:
    """Starts a crowd's pages a few at a time, since each busy thread takes time from every table.

    Each section of the site, such as /t/, has its own places. A page gives up its place after a
    moment, so a slow one holds up nobody. A bid needs none.
    """

    def __init__(self, application: Application) -> None:
        self._application = application
        self._places = limits.Gates(PAGES_AT_ONCE)
        self._in_flight: set[asyncio.Future[None]] = set()
        self._is_stopping = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        section = scope["path"].lstrip("/").partition("/")[0]
        is_a_bid = section == "m" and scope["path"].endswith("/bid")
        async with nullcontext() if is_a_bid else self._places[section]:
            if self._is_stopping:
                await _turn_away(send)
                return
            page = asyncio.ensure_future(self._application(scope, receive, send))
            self._in_flight.add(page)
            page.add_done_callback(self._in_flight.discard)
            await asyncio.wait([page], timeout=PLACE_SECONDS)
        await asyncio.shield(page)

    async def finish(self) -> None:
        """A page's thread needs the event loop, and would wait for ever if that stopped first."""
        self._is_stopping = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=STOPPING_SECONDS)


async def _turn_away(send: Any) -> None:
    headers = [(b"Content-Type", b"text/plain"), (b"Retry-After", b"5")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send(
        {"type": "http.response.body", "body": b"The server is stopping. Try again shortly."}
    )
