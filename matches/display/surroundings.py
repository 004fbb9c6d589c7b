"""What a page says of a table beyond the game: its rematch, its series, and a seat that is lost."""

from dataclasses import dataclass

from matches.game.words import listing
from matches.identity.players import Identity
from matches.models import Seat
from matches.records.snapshot import Snapshot


@dataclass(frozen=True)
class Surroundings:
    snapshot: Snapshot
    seat: Seat | None
    caller: Identity
    is_suspended: bool

    @property
    def event_url(self) -> str:
        return self.snapshot.match.event_url

    @property
    def clock_has_bid(self) -> bool:
        game = self.snapshot.game
        return bool(self.seat and game and self.seat.number in game.sealed_by_clock)

    @property
    def why_no_seat(self) -> str:
        if self.is_suspended:
            return "An admin has suspended your account, so you have left your tables."
        if not self.seat and any(map(self.caller.owns, self.snapshot.seats)):
            return "An admin has handed your seat to a house bot. The result still counts for you."
        return ""

    @property
    def is_rematch(self) -> bool:
        return bool(self.snapshot.match.follows)

    @property
    def awaited(self) -> str:
        names = [seat.name for seat in self.snapshot.yet_to_accept()]
        return listing(names) if names else ""

    @property
    def rematch_has_started(self) -> bool:
        return self.snapshot.match.rematch_has_started

    @property
    def can_play_again(self) -> bool:
        others = (seat for seat in self.snapshot.seats if seat != self.seat)
        is_finished = bool(self.snapshot.game and self.snapshot.game.is_over)
        return bool(self.seat) and is_finished and not all(seat.is_forgotten for seat in others)

    @property
    def series(self) -> tuple[tuple[str, int], ...]:
        """Each name with its wins, this match's included once it is finished."""
        if not self.is_rematch:
            return ()
        seats = self.snapshot.seats if self.snapshot.game else self.snapshot.invited
        return tuple((seat.name, seat.earlier_wins + (seat.place == 1)) for seat in seats)
