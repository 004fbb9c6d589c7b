"""Playing the same people again."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from matches.identity.seat_requests import SeatRequest
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot, require_code
from matches.refusals import NobodyLeft, NotFinished, Refusal
from matches.runtime import database
from matches.services import challenges
from matches.services.change import Change, change_match, load_locked
from matches.services.opening import TableOptions, create_table, start_match
from matches.services.seating import join

logger = logging.getLogger(__name__)


@database.writes
def rematch(code: str, entrant: SeatRequest) -> tuple[Snapshot, Seat]:
    """The first to ask makes a like table, and the others take their seats at it by asking too.

    House bots accept at once, and so does an online agent that has room.
    """
    last = load_locked(require_code(code))
    match, asker = last.match, last.require_seat(entrant.caller)
    if match.status != Match.Status.FINISHED:
        raise NotFinished
    if match.rematch_code and Match.objects.live().filter(code=match.rematch_code).exists():
        return join(match.rematch_code, entrant)

    others = [seat for seat in last.seats if seat != asker and not seat.is_forgotten]
    if not others:
        raise NobodyLeft
    ready = list(filter(None, map(_accepting_at_once, others)))
    like: dict[str, Any] = {"listed": False, "turn_ms": match.turn_ms, "follows": match.code}
    if len(ready) == len(others):
        snapshot = start_match([entrant, *ready], **like)
    else:
        snapshot, _ = create_table(entrant, TableOptions(len(others) + 1, **like), ready)

    def offer(change: Change) -> None:
        change.match.rematch_code = snapshot.match.code
        change.match.rematch_has_started = snapshot.game is not None
        change.log("rematch_offered", seat=asker.number)

    change_match(code, offer)
    return snapshot, snapshot.seats[0]


def _accepting_at_once(seat: Seat) -> SeatRequest | None:
    if seat.is_bot:
        return SeatRequest.for_bot(seat.strategy)
    if seat.agent:
        with suppress(Refusal):
            return challenges.reserve([seat.agent.name])[0]
    return None


def tell_match_before(snapshot: Snapshot, events: list[str], **_: Any) -> None:
    """After the commit, since `rematch` locks the two matches in the other order."""
    match, has_started = snapshot.match, snapshot.game is not None

    def alter(change: Change) -> None:
        if change.match.rematch_code == match.code and not change.match.rematch_has_started:
            change.match.rematch_code = match.code if has_started else ""
            change.match.rematch_has_started = has_started
            change.log("rematch_started" if has_started else "rematch_withdrawn")

    def report(told: Future[Snapshot]) -> None:
        if error := told.exception():
            logger.warning("Match %s was not told of its rematch: %r", match.follows, error)

    is_decided = "match_started" in events or (match.is_over and not has_started)
    if match.follows and is_decided and "table_created" not in events:
        database.submit_write(change_match, match.follows, alter).add_done_callback(report)
