"""`lantern-bot mine.py --join CODE`, where the code is a tournament's: play all its rounds."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from bots.client import LONG_POLL_SECONDS, Client
from bots.connection import Refused, Unreachable
from bots.online import SHORT_WAIT_SECONDS, Stop, finish_matches, take_turns
from bots.playing import FAREWELL_SECONDS, Choose
from bots.turns import Tables
from bots.words import quoted

logger = logging.getLogger(__name__)

SITTING_OUT = "It is sitting out, and plays on when it is entered again."
REMOVED = "The organiser has removed it. It plays on if that is undone."


def play_tournament(client: Client, code: str, name: str, load: Callable[[], Choose]) -> None:
    call, path = client.connection.call, f"/tournaments/{code}"
    tables = Tables(client, "", load, copies=1)  # first, so that a broken bot never enters
    with Stop() as stop:
        once = secrets.token_urlsafe(24)
        joined = call(f"{path}/join", {"name": name}, bearer=client.key, idempotency_key=once)
        # The entry's token, and not the key: the agent may be online elsewhere, at other tables.
        tables.bearer = joined["token"]
        title = quoted(joined["tournament"]["name"])
        logger.info("Entered %s at %s/t/%s", title, client.base, code)
        ask = partial(call, f"{path}/entry", bearer=tables.bearer)
        entry = ask()
        while not stop.is_asked:
            # Read after the entry, so a round that starts later ends the next wait.
            take_turns(tables, stop, wait=0)
            while tables.playing and not stop.is_asked:
                take_turns(tables, stop, SHORT_WAIT_SECONDS)
            if entry["is_settled"]:
                print(placing(entry), flush=True)
                return
            if entry["why_out"] == "absent":  # it missed a whole match, in an outage
                call(f"{path}/join", {}, bearer=tables.bearer)
            news = {"round": entry["round"], "wait": LONG_POLL_SECONDS}
            before, entry = entry, stop.unless_asked(partial(ask, query=news)) or entry
            if entry["why_out"] not in (None, "absent", before["why_out"]):
                logger.info(REMOVED if entry["why_out"] == "removed" else SITTING_OUT)
        logger.info("Leaving the tournament.")
        client.connection.patience = FAREWELL_SECONDS
        with suppress(Refused, Unreachable):
            call(f"{path}/leave", {}, bearer=tables.bearer)
        finish_matches(tables)


def placing(entry: Any) -> str:
    if not (row := entry["standing"]):
        return "The tournament is over. The organiser removed it, so it has no rank."
    return (
        f"The tournament is over. Rank {row['rank']} of {entry['entrants']}. "
        f"Points: {row['points']:g}. Matches: {row['played']}."
    )
