"""The ASGI application behind the pages, all of which are synchronous.

Django's own handler starts a thread for each request, and hops between it and the event loop round
the middleware and the signals. This one hands the whole request to a thread of its lane, once.
A test sends the same requests through both.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import IO, Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse

from config import lanes, views
from matches.api.handler import until_hang_up
from matches.runtime.database import borrowed_connection


class PageHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            lane = lanes.lane_for(scope["method"], scope["path"])
            if lane.is_full:
                response: HttpResponseBase = views.too_busy()
            else:
                response = await lane.run(self._respond, scope, body)
            if isinstance(response, StreamingHttpResponse):
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        request, error = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponseBase, error)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: StreamingHttpResponse, receive: Any, send: Any) -> None:
        if not response.is_async:
            response.streaming_content = _piece_by_piece(iter(response))
        try:
            await until_hang_up(self.send_response(response, send), receive)
        finally:
            await lanes.PIECES.run(response.close)


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would make them all before it sent one. No cursor outlives its piece."""
    while (piece := await lanes.PIECES.run(borrowed_connection()(next), pieces, None)) is not None:
        yield piece
