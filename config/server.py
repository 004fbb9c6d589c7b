"""Running the whole application in one process: daphne, with background work on a thread."""

import errno
import gc
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from daphne import http_protocol
from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.protocol import Protocol

# Daphne's own 50 drops connections when a class arrives at once.
BACKLOG = 2048
# Python's own 700 starts a collection several times a request.
GC_ALLOCATIONS = 5_000
# Every table waits on a collection: the middle one is frequent and short, and the full one rare.
GC_OLDER_GENERATIONS = (1, 100)
# Both ways: a pushed table is 10 to 25 KiB, and browsers have nothing to say.
LARGEST_SOCKET_MESSAGE = 64 * 1024
# Far more than any route accepts, so the application still sees that a body is too large.
LARGEST_BODY_KEPT = 1024 * 1024


# Room for those that are being told so. Past it, a connection is closed with no answer.
OVERFLOW = 20
SECONDS_TO_ASK = 1
EXPLANATION = b"This server is holding all the connections that it can. Try again shortly.\n"
REFUSAL = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\n"
    b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%b" % (len(EXPLANATION), EXPLANATION)
)


class CannotListen(Exception):
    pass


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Daphne stores a whole body, however large, and parses a form, before the application runs."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.content.tell() < LARGEST_BODY_KEPT:
            super().handleContentChunk(data)

    def handle_exception(self, exception: Exception) -> None:
        """Daphne would try to start a second answer, and leave the caller of a stream waiting."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


def check_address(host: str, port: int) -> str:
    """The IP address to listen on. Daphne would only log a failure, and exit happily."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # Bound without listening, or whatever waits for the port would take the probe for us.
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((host, port))
            address: str = probe.getsockname()[0]
            return address
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or set PORT to another."
        else:
            problem = f"Cannot listen on HOST {host} and PORT {port}: {error}"
        raise CannotListen(problem) from None


def serve(
    address: str, port: int, on_ready: Callable[[], None], beside: Callable[[threading.Event], None]
) -> None:
    """Serve until SIGINT or SIGTERM. `beside` runs on a thread until its event is set."""
    _raise_open_file_limit()
    http_protocol.WebRequest = BoundedRequest
    # Twisted's timers follow the time of day, and daphne's would all stop if that moved back.
    reactor.seconds = time.monotonic  # type: ignore[method-assign,misc]
    interface = address.replace(":", r"\:")

    def get_ready() -> None:
        if settings.MOST_CONNECTIONS:
            hold_at_most(settings.MOST_CONNECTIONS, server.http_factory, reactor)
        on_ready()

    server = Server(
        get_default_application(),
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_max_message_size=LARGEST_SOCKET_MESSAGE,
        websocket_max_frame_size=LARGEST_SOCKET_MESSAGE,
        ready_callable=get_ready,
    )
    # What is loaded by now lives for ever, and need not lengthen every garbage collection.
    gc.freeze()
    gc.set_threshold(GC_ALLOCATIONS, *GC_OLDER_GENERATIONS)

    stop = threading.Event()
    background = threading.Thread(target=beside, args=[stop], name="background", daemon=True)
    background.start()
    # At once: while the last pages finish nobody can bid, so the turn clock must not run on.
    reactor.addSystemEventTrigger("before", "shutdown", stop.set)  # type: ignore[arg-type]
    try:
        server.run()
    finally:
        stop.set()
        background.join(timeout=10)
    if server.abort_start:
        # Another server that started at the same moment may have taken the port since the check.
        check_address(address, port)
        raise CannotListen(f"Cannot listen on port {port}.")


def _raise_open_file_limit() -> None:
    """Each socket is a file, and the usual allowance is 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 16_384 if hard == resource.RLIM_INFINITY else min(hard, 16_384)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class TurnAway(Protocol):
    transport: Any

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Closing before the request is read would reset the connection, and lose the answer."""
        if not self.transport.disconnecting:
            self.transport.write(REFUSAL)
            self.transport.loseConnection()


def hold_at_most(most: int, factory: Any, reactor: Any) -> None:
    """Counts what the reactor watches, so a connection counts on after it becomes a WebSocket."""
    serve: Callable[[Any], Protocol] = factory.buildProtocol

    def serve_if_there_is_room(address: Any) -> Protocol | None:
        watched = len({*reactor.getReaders(), *reactor.getWriters()})
        if watched < most:
            return serve(address)
        if watched >= most + OVERFLOW:
            return None
        refuser = TurnAway()
        reactor.callLater(SECONDS_TO_ASK, lambda: refuser.transport.loseConnection())
        return refuser

    factory.buildProtocol = serve_if_there_is_room
