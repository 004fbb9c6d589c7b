"""`lantern-bot mine.py --join CODE`, where the code is a tournament's: play all its rounds."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from bots.client import LONG_POLL_SECONDS, Client, tolerating
from bots.errors import Refused, Unreachable
from bots.online import SHORT_WAIT_SECONDS, finish_matches, take_turns
from bots.playing import FAREWELL_SECONDS, Choose
from bots.stopping import Stop
from bots.tables import Tables
from bots.words import quoted
from matches.codes import EVENT_LETTER

logger = logging.getLogger(__name__)


def is_tournament(client: Client, code: str) -> bool:
    """An older server's match may start with the same letter, so this one is asked."""
    if code.startswith(EVENT_LETTER):
        with tolerating("no_such_tournament", "not_found"):
            return bool(client.connection.call(f"/tournaments/{code}"))
    return False


def play_tournament(client: Client, code: str, name: str, load: Callable[[], Choose]) -> None:
    call, path = client.connection.call, f"/tournaments/{code}"
    tables = Tables(client, "", load, copies=1)  # first, so that a broken bot never enters
    with Stop() as stop:
        once = secrets.token_urlsafe(24)
        joined = call(f"{path}/join", {"name": name}, bearer=client.key, idempotency_key=once)
        tournament = joined["tournament"]
        # The entry's token, and not the key: the agent may be online elsewhere, at other tables.
        tables.bearer = joined["token"]
        logger.info("Entered %s at %s/t/%s", quoted(tournament["name"]), client.base, code)
        while not stop.is_asked:
            # Read after the tournament, so a round that starts later changes its version.
            take_turns(tables, stop, wait=0)
            while tables.playing and not stop.is_asked:
                take_turns(tables, stop, SHORT_WAIT_SECONDS)
            if tournament["status"] == "finished":
                print(placing(call(path), joined["entrant"]), flush=True)
                return
            if not is_paired(tournament, joined["entrant"]):
                # It missed a whole match in an outage. If it was removed, this is refused.
                call(f"{path}/join", {}, bearer=tables.bearer)
            news = {"since": tournament["version"], "wait": LONG_POLL_SECONDS}
            tournament = stop.unless_asked(partial(call, path, query=news)) or tournament
        logger.info("Leaving the tournament.")
        client.connection.patience = FAREWELL_SECONDS
        with suppress(Refused, Unreachable):
            call(f"{path}/leave", {}, bearer=tables.bearer)
        finish_matches(tables)


def is_paired(tournament: Any, entrant: int) -> bool:
    return any(
        row["entrant"] == entrant and not row["withdrawn"] for row in tournament["standings"]
    )


def placing(tournament: Any, entrant: int) -> str:
    standings = tournament["standings"]
    for row in standings:
        if row["entrant"] == entrant:
            return (
                f"The tournament is over. Rank {row['rank']} of {len(standings)}. "
                f"Points: {row['points']:g}. Matches: {row['played']}."
            )
    return "The tournament is over."
