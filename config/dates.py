"""The `Date` header, which HTTP asks of every answer and daphne leaves out."""

from typing import Any

from django.utils.http import http_date

from config.proxies import Application


def with_date_header(application: Application) -> Application:
    async def dated(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def send_dated(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"Date", http_date().encode())]
            await send(message)

        await application(scope, receive, send_dated)

    return dated
