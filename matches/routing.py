from typing import Any

from django.urls import re_path

from matches.views.socket import NoSocket, TableSocket

socket_urlpatterns: list[Any] = [
    re_path(r"^m/(?P<code>[^/]+)/socket$", TableSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
