"""The event loop under daphne."""

import sys
from importlib.util import find_spec


def prefer_uvloop() -> None:
    """Call before Django loads its apps: daphne's then keeps this loop, and makes no other."""
    # Windows has no uvloop.
    if find_spec("uvloop") and "twisted.internet.reactor" not in sys.modules:
        import uvloop
        from twisted.internet import asyncioreactor

        asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
