"""The ASGI application behind the pages, all of which are synchronous.

Django's own handler starts a thread for each request, and hops between it and the event loop round
the middleware and the signals. This one hands the whole request to a pooled thread, once. A test
sends the same requests through both.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase

# A class of 60 may all be waiting to have their passwords checked, and bids must still get in.
_threads = ThreadPoolExecutor(96, thread_name_prefix="page")


class PageHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(_threads, self._respond, scope, body)
            if response.streaming:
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

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until the content ends or the caller hangs up."""
        sending = asyncio.create_task(self.send_response(response, send))
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _: sending.cancel())
        try:
            await sending
        finally:
            hang_up.cancel()
            await sync_to_async(response.close)()
