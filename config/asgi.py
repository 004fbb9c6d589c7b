"""The ASGI application: static files, then the API, the pages and the sockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so they must follow the set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from config.dates import with_date_header  # noqa: E402
from config.pages import PageHandler  # noqa: E402
from config.proxies import behind_trusted_proxies  # noqa: E402
from config.static_files import with_static_files  # noqa: E402
from lobby.tournaments import urls as tournaments  # noqa: E402
from matches.api.handler import ApiHandler  # noqa: E402
from matches.live import announcer  # noqa: E402
from matches.routing import socket_urlpatterns  # noqa: E402

API_PAGES = ("/api/docs", "/api/openapi.json")

api, pages = ApiHandler(), PageHandler()
files_and_pages = with_static_files(pages)


async def http(scope: dict[str, Any], receive: Any, send: Any) -> None:
    path = scope["path"].rstrip("/")
    if path in API_PAGES:
        await pages({**scope, "path": path}, receive, send)
    elif path == "/api" or path.startswith("/api/"):
        await api({**scope, "path": path}, receive, send)
    else:
        await files_and_pages(scope, receive, send)


announcer.start_listening()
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
