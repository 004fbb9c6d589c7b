"""The ASGI application: static files, then the API, the pages and the sockets."""

# ruff: noqa: E402
import asyncio
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, so they must follow the set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from config.asgi_middleware import Paced, behind_trusted_proxies, with_date_header
from config.static_files import with_static_files
from lobby.tournaments import urls as tournaments
from matches.api.handler import ApiHandler
from matches.consumers import socket_urlpatterns
from matches.live import announcer, hub

API_PAGES = ("/api/docs", "/api/openapi.json")

api, pages = ApiHandler(), Paced(django_application)
files_and_pages = with_static_files(pages)


async def http(scope: dict[str, Any], receive: Any, send: Any) -> None:
    path = scope["path"].rstrip("/")
    if path in API_PAGES:
        await pages({**scope, "path": path}, receive, send)
    elif path == "/api" or path.startswith("/api/"):
        await api({**scope, "path": path}, receive, send)
    else:
        await files_and_pages(scope, receive, send)


def finish_pages() -> Deferred[None]:
    return Deferred.fromFuture(asyncio.ensure_future(pages.finish()))


announcer.start_listening(hub.tell)
reactor.addSystemEventTrigger("before", "shutdown", finish_pages)  # type: ignore[arg-type]
application = behind_trusted_proxies(
    ProtocolTypeRouter(
        {
            "http": with_date_header(http),
            "websocket": CookieMiddleware(
                URLRouter([*tournaments.socket_urlpatterns, *socket_urlpatterns])
            ),
        }
    )
)
