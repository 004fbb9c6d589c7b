"""`lantern-bot mine.py --online`: a registered agent that anybody can play, for days on end."""

import logging
import signal
import time
from collections.abc import Callable
from functools import partial
from typing import Self, TypeVar

from bots.client import LONG_POLL_SECONDS, PATIENCE_SECONDS, Client
from bots.connection import ClientError, Refused, Unreachable
from bots.playing import FAREWELL_SECONDS, Choose
from bots.turns import Tables

R = TypeVar("R")
SIGNALS = (signal.SIGINT, signal.SIGTERM)


logger = logging.getLogger(__name__)

SHORT_WAIT_SECONDS = 3


class Woken(BaseException):
    """No `Exception`, so that the HTTP library lets it through."""


class Stop:
    def __init__(self) -> None:
        self.is_asked = self._is_waiting = False

    def __enter__(self) -> Self:
        self._before = [signal.signal(each, self._hear) for each in SIGNALS]
        return self

    def __exit__(self, *_: object) -> None:
        for each, handler in zip(SIGNALS, self._before, strict=True):
            signal.signal(each, handler)

    def unless_asked(self, wait: Callable[[], R]) -> R | None:
        """What `wait` gives, or None as soon as a stop is asked for."""
        try:
            try:
                self._is_waiting = True
                return None if self.is_asked else wait()
            finally:
                self._is_waiting = False
        except Woken:
            return None

    def _hear(self, *_: object) -> None:
        self.is_asked = True
        for each in SIGNALS:
            signal.signal(each, signal.SIG_DFL)  # which no bot can catch, or be too busy for
        if self._is_waiting:
            raise Woken


def stay_online(client: Client, load: Callable[[], Choose], *, accept: int, ladder: bool) -> None:
    client.require_key("stay online")
    tables = Tables(client, client.key, load, copies=accept)
    with Stop() as stop:
        if answer := stop.unless_asked(partial(tables.call, 0, accept, ladder)):
            logger.info("Online at %s, for up to %d at once. Ctrl-C stops.", client.base, accept)
            tables.take(answer)
        while not stop.is_asked:
            try:
                take_turns(tables, stop, LONG_POLL_SECONDS, accept, ladder)
            except Refused:
                raise
            except ClientError as error:  # a long outage, or a proxy's own page during one
                logger.warning("%s Trying again.", error)
                stop.unless_asked(partial(time.sleep, SHORT_WAIT_SECONDS))
        logger.info("Going offline.")
        finish_matches(tables)


def take_turns(
    tables: Tables, stop: Stop, wait: float, accept: int = 0, ladder: bool = False
) -> None:
    if answer := stop.unless_asked(partial(tables.call, wait, accept, ladder)):
        tables.take(answer)


def finish_matches(tables: Tables) -> None:
    """These calls accept nothing, so the first takes an agent offline."""
    connection = tables.client.connection
    connection.patience = PATIENCE_SECONDS if tables.playing else FAREWELL_SECONDS
    try:
        tables.take(tables.call(0))
    except Unreachable:
        if tables.playing:
            raise
    connection.patience = PATIENCE_SECONDS
    if tables.playing:
        logger.info("Finishing %s first. Ctrl-C again stops now.", ", ".join(tables.playing))
    while tables.playing:
        # Short, since a match that ends between two calls wakes neither.
        tables.take(tables.call(SHORT_WAIT_SECONDS))
