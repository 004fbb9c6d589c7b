"""The address to give to other people, in invite links, QR codes and e-mail."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

EVERY_INTERFACE = ("0.0.0.0", "::")
# Reserved for documentation, so no host has it, and only the default route leads there.
ELSEWHERE = "192.0.2.1"


def own_url() -> str:
    """The server's best address. It never comes from a request, so it is safe in e-mail."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host = settings.HOST
    if host in EVERY_INTERFACE:
        host = _home_network_address() or "127.0.0.1"
    return f"http://[{host}]:{settings.PORT}" if ":" in host else f"http://{host}:{settings.PORT}"


def shareable_url(reached_at: str) -> str:
    """An address that works on other devices, if there is one, given the one a browser used.

    That one is repeated only if the operator named its host, so no request chooses a link's host.
    """
    if settings.PUBLIC_URL or "*" in settings.ALLOWED_HOSTS:
        return own_url()
    return own_url() if is_local(reached_at) and not is_local(own_url()) else reached_at


def site_url(request: HttpRequest) -> str:
    return shareable_url(f"{request.scheme}://{request.get_host()}")


def is_local(url: str) -> bool:
    """Whether the address means "this machine" to whoever opens it."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback or host in EVERY_INTERFACE
    return host == "localhost"


def _home_network_address() -> str | None:
    """The one that the system would send from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((ELSEWHERE, 9))
        return str(probe.getsockname()[0])
    return None
