"""The ASGI application behind the pages, all of which are synchronous.

Django's own handler starts a thread for each request, and hops between it and the event loop round
every middleware and signal. This one hands the whole request to a pooled thread, once.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_started
from django.http import HttpResponseBase
from django.urls import set_script_prefix

# A class of 60 may all be waiting to have their passwords checked, and bids must still get in.
_threads = ThreadPoolExecutor(96, thread_name_prefix="page")


class PageHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        with suppress(RequestAborted):
            body = await self.read_body(receive)
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(_threads, self._respond, scope, body)
            await self.send_response(response, send)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        """No page streams, so the request can end, and its connection close, before the sending."""
        with body:
            set_script_prefix(get_script_prefix(scope))
            request_started.send(type(self), scope=scope)
            request, error = self.create_request(scope, body)
            response = self.get_response(request) if request else cast(HttpResponseBase, error)
            response.close()
            return response
