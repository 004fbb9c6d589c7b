"""Turning connections away before there are more than the event loop can watch."""

from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import Protocol

# Room for those that are being told so. Past it, a connection is closed with no answer.
OVERFLOW = 20
SECONDS_TO_ASK = 1
EXPLANATION = b"This server is holding all the connections that it can. Try again shortly.\n"
REFUSAL = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\n"
    b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%b" % (len(EXPLANATION), EXPLANATION)
)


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
