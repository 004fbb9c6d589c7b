"""`lantern-bot mine.py --online`: a registered agent that anybody can play, for days on end."""

import logging
import time
from collections.abc import Callable
from functools import partial

from bots.client import LONG_POLL_SECONDS, PATIENCE_SECONDS, Client
from bots.errors import ClientError, Refused, Unreachable
from bots.playing import FAREWELL_SECONDS, Choose
from bots.stopping import Stop
from bots.tables import Tables

logger = logging.getLogger(__name__)

SHORT_WAIT_SECONDS = 3


def stay_online(client: Client, load: Callable[[], Choose], *, accept: int, ladder: bool) -> None:
    if not client.is_registered:
        raise ClientError(
            "Only a registered agent can stay online. Register one on the Agents tab of your "
            f"profile at {client.base}, and set AGENT_KEY to its key."
        )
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
