"""The turn clock: when each seat's time runs out. The time is always passed in."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from matches.game.rules import Game
from matches.models import Match, Seat

MISSES_UNTIL_AWAY = 2
AWAY_CLOCK = timedelta(seconds=5)
HURRIED_CLOCK = timedelta(seconds=10)
IDLE_TABLE_LIFE = timedelta(hours=1)
# A house bot bids as soon as a round opens. After this long the sweeper asks it again.
BOT_GRACE = timedelta(seconds=1)


def is_away(seat: Seat) -> bool:
    return seat.has_left or seat.misses >= MISSES_UNTIL_AWAY


def round_deadline(match: Match) -> datetime:
    return match.hurried_until or _started(match) + timedelta(milliseconds=match.turn_ms)


def deadline(match: Match, seat: Seat) -> datetime:
    if not seat.is_on_the_clock:
        return _started(match) + BOT_GRACE
    if seat.has_left:
        return _started(match)
    if is_away(seat) and match.parent_url:
        # A whole room may be waiting, even if nobody at this table is.
        return min(round_deadline(match), _started(match) + AWAY_CLOCK)
    if is_away(seat) and match.waited_on_since:
        return min(round_deadline(match), match.waited_on_since + AWAY_CLOCK)
    if seat.returned_at and seat.returned_at > _started(match) and not match.hurried_until:
        return seat.returned_at + timedelta(milliseconds=match.turn_ms)
    return round_deadline(match)


def yet_to_bid(seats: Sequence[Seat], game: Game) -> list[Seat]:
    return [seat for seat in seats if game.sealed[seat.number] is None]


def next_due(
    match: Match, seats: Sequence[Seat], game: Game | None, now: datetime
) -> datetime | None:
    """When the sweeper must look at a match that has just changed."""
    if match.is_over:
        return None
    if game is None:
        return now + IDLE_TABLE_LIFE
    return min(deadline(match, seat) for seat in yet_to_bid(seats, game))


def ms_until(moment: datetime, now: datetime) -> int:
    return max(0, (moment - now) // timedelta(milliseconds=1))


def _started(match: Match) -> datetime:
    assert match.clock_started_at, "Only a match in play has a clock."
    return match.clock_started_at
