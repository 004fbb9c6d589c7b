"""What the sweeper does to a match."""

from matches import clock
from matches.database import writes
from matches.models import Match
from matches.services import lifecycle
from matches.services.change import changing
from matches.snapshot import Snapshot


@writes
def play_overdue(code: str) -> Snapshot:
    """Deadlines are judged under the lock, so sweepers and late bids may race freely."""
    with changing(code) as change:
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
    return change.snapshot


@writes
def restart_clock(code: str) -> Snapshot:
    """Give the open round its whole time again, after a spell in which nobody could bid."""
    with changing(code) as change:
        if change.match.status == Match.Status.PLAYING:
            change.match.clock_started_at = change.now
            change.match.waited_on_since = None
            change.log("clock_restarted", round=change.match.round)
    return change.snapshot
