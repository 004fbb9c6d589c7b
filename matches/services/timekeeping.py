"""What the sweeper does to a match."""

from datetime import datetime

from matches.models import Match
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.services import lifecycle
from matches.services.change import Change, change_match


def play_overdue(code: str, as_of: datetime | None = None) -> Snapshot:
    """Deadlines are judged under the lock, so sweepers and late bids may race freely.

    A sweeper gives the last moment at which it knows that the server was running.
    """

    def alter(change: Change) -> None:
        match, now = change.match, min(as_of or change.now, change.now)
        if match.status == Match.Status.WAITING and match.due_at and match.due_at <= now:
            lifecycle.end_early(change, "expired")
        overdue = [
            seat
            for seat in change.snapshot.yet_to_bid()
            if not seat.is_bot and clock.deadline(match, seat) <= now
        ]
        if any(map(change.snapshot.owes_first_bid, overdue)):
            lifecycle.call_off(change, Match.CalledOff.NO_SHOW)
            return
        for seat in overdue:
            lifecycle.auto_play(change, seat)

    return change_match(code, alter)


def restart_clock(code: str) -> Snapshot:
    """Give the open round its whole time again, after a spell in which nobody could bid."""

    def alter(change: Change) -> None:
        match = change.match
        if match.status == Match.Status.PLAYING:
            match.clock_started_at = change.now
            match.waited_on_since = match.hurried_until = None
            # The time may have moved back.
            match.started_at = min(match.started_at or change.now, change.now)
            for seat in change.seats:
                seat.returned_at = None
            change.log("clock_restarted", round=match.round)

    return change_match(code, alter)
