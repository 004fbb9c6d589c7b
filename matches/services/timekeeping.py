"""What the sweeper does to a match."""

from matches.models import Match
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.services import lifecycle
from matches.services.change import Change, change_match


def play_overdue(code: str) -> Snapshot:
    """Deadlines are judged under the lock, so sweepers and late bids may race freely."""

    def alter(change: Change) -> None:
        match = change.match
        if match.status == Match.Status.WAITING and match.due_at and match.due_at <= change.now:
            lifecycle.end_early(change, "expired")
        overdue = [
            seat
            for seat in change.snapshot.yet_to_bid()
            if not seat.is_bot and clock.deadline(match, seat) <= change.now
        ]
        for seat in overdue:
            lifecycle.auto_play(change, seat)

    return change_match(code, alter)


def restart_clock(code: str) -> Snapshot:
    """Give the open round its whole time again, after a spell in which nobody could bid."""

    def alter(change: Change) -> None:
        if change.match.status == Match.Status.PLAYING:
            change.match.clock_started_at = change.now
            change.match.waited_on_since = None
            change.log("clock_restarted", round=change.match.round)

    return change_match(code, alter)
