"""The event loop under daphne."""

import socket
import sys
from importlib.util import find_spec
from typing import Any

from twisted.internet import main, tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor


class UvloopReactor(AsyncioSelectorReactor):
    def _readOrWrite(self, selectable: Any, read: bool) -> None:  # noqa: N802
        """uvloop reports a connection that was reset just once, and then stops watching it.

        If data came before the reset, that one read succeeds, and Twisted would never close it.
        """
        super()._readOrWrite(selectable, read)  # type: ignore[no-untyped-call]
        is_open = isinstance(selectable, tcp.Connection) and selectable.connected
        if read and is_open and selectable.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            selectable.abortConnection()


def prefer_uvloop() -> None:
    """Call before Django loads its apps: daphne's then keeps this loop, and makes no other."""
    # Windows has no uvloop.
    if find_spec("uvloop") and "twisted.internet.reactor" not in sys.modules:
        import uvloop

        main.installReactor(UvloopReactor(uvloop.new_event_loop()))  # type: ignore[no-untyped-call]
