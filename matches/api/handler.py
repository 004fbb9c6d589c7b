"""The ASGI application behind /api.

Django's own handler gives every request in flight a thread, so a thousand long polls would hold a
thousand threads. This one runs the API's async views on the event loop alone. It leaves out the
request signals and the middleware for cookies, since the API has none, and `runtime.database` looks
after its connections. A test sends the same requests through both handlers.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from functools import lru_cache
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
from django.urls import Resolver404, resolve

from matches.api.answers import refuse
from matches.api.openapi import View
from matches.refusals import BadRequest, MethodNotAllowed, NotFound, TooLarge
from matches.runtime import limits

MAX_BODY = 16 * 1024

_large_body_routes: set[str] = set()

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# A match's every move comes by the same path.
_route = lru_cache(maxsize=2048)(resolve)
_security = SecurityMiddleware(lambda request: HttpResponse())


def takes_large_body(view: View) -> View:
    """As large as a page's form may be. Ninja names a route after its function."""
    _large_body_routes.add(view.__name__)
    return view


class ApiHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        """The API has none."""

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        body = await _read_body(receive)
        if body is not None:
            await _until_disconnect(self._answer(scope, body, send), receive)

    async def _answer(self, scope: dict[str, Any], body: bytes, send: Send) -> None:
        try:
            response = await _dispatch(scope, body)
        except Exception as error:
            response = refuse(None, error)
        await self.send_response(response, send)


async def _read_body(receive: Receive) -> bytes | None:
    """None if the caller hung up. Past the limit, the rest is read and dropped."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        if len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            body += message.get("body", b"")
        if not message.get("more_body"):
            return body
    return None


async def _dispatch(scope: dict[str, Any], body: bytes) -> HttpResponse:
    await limits.aspend(limits.REQUESTS, scope["client"][0])
    try:
        route = _route(scope["path"])
    except Resolver404:
        raise NotFound from None
    is_large = route.url_name in _large_body_routes
    if len(body) > (most := settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_large else MAX_BODY):
        raise TooLarge(most)
    try:
        # Whatever the caller's Content-Type says, the body is read as JSON, and none is {}.
        headers = [header for header in scope["headers"] if header[0] != b"content-type"]
        request = ASGIRequest({**scope, "headers": headers}, BytesIO(body or b"{}"))
        request.GET, request.body  # noqa: B018 (both are parsed on first use)
        request.get_host()
    except DisallowedHost:
        raise BadRequest("Host: this server does not answer to that name.") from None
    except (SuspiciousOperation, ValueError):
        raise BadRequest("The query string or a header cannot be read.") from None
    response: HttpResponse = await route.func(request, *route.args, **route.kwargs)
    if response.status_code == 405:
        raise MethodNotAllowed(response["Allow"])
    return _security.process_response(request, response)


async def _until_disconnect(
    answer: Coroutine[None, None, None], receive: Callable[[], Awaitable[object]]
) -> None:
    """Call it once the body is read: all that can arrive after that is the disconnect."""
    answering = asyncio.create_task(answer)
    disconnect = asyncio.ensure_future(receive())
    disconnect.add_done_callback(lambda _: answering.cancel())
    try:
        await answering
    finally:
        disconnect.cancel()
