"""Who opened a socket."""

from typing import Any

from channels.auth import AuthMiddlewareStack

from config.proxies import Application


def with_cookies_and_user(application: Application) -> Application:
    """Channels' own stack finds them, but finishes first. Around a socket it would keep a session
    and four copies of the scope for as long as that is open."""
    identify: Any = AuthMiddlewareStack(_cookies_and_user)

    async def identified(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(scope | await identify(scope, receive, send), receive, send)

    return identified


async def _cookies_and_user(scope: Any, receive: Any, send: Any) -> Any:
    return {"cookies": scope["cookies"], "user": scope["user"]}
