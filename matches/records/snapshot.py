"""Reading a match."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet
from django.utils import timezone

from matches import codes
from matches.game.rules import Game
from matches.game.secrecy import log_for, state_for
from matches.game.state import Log, State
from matches.game.table import Kind, Player, Status, Table
from matches.identity.players import Identity
from matches.models import Match, Move, Seat
from matches.records import clock
from matches.refusals import BadToken, NoSuchMatch

MOVE_COLUMNS = ("round", "seat_id", "card", "auto")


@dataclass(frozen=True)
class Snapshot:
    """A match at one version, secrets included. Threads share it, so its rows are never changed.

    Show it to somebody only through `state` or `log`.
    """

    match: Match
    seats: Sequence[Seat]
    game: Game | None
    news: Sequence[str] = ()
    """From a service: the types of the events that it logged."""
    invited: Sequence[Seat] = ()
    """In a rematch: the seats of the match before it."""

    @property
    def version(self) -> int:
        return self.match.version

    @property
    def is_over(self) -> bool:
        return self.match.is_over

    def seat_of(self, identity: Identity) -> Seat | None:
        return next((seat for seat in self.seats if identity.holds(seat)), None)

    def require_seat(self, identity: Identity) -> Seat:
        seat = self.seat_of(identity)
        if seat is None:
            raise BadToken
        return seat

    def is_hosted_by(self, identity: Identity) -> bool:
        seat = self.seat_of(identity)
        return seat is not None and seat.number == self.match.host

    def seat_before(self, seat: Seat) -> Seat | None:
        return next((old for old in self.invited if old.number == seat.number_before), None)

    @property
    def has_open_seat(self) -> bool:
        """One that is neither taken nor kept for somebody."""
        return len(self.seats) + len(self.yet_to_accept()) < self.match.seat_count

    def yet_to_accept(self) -> list[Seat]:
        """Of the match before. Once the rematch has started, these are the ones left out."""
        accepted = {seat.number_before for seat in self.seats}
        return [old for old in self.invited if not (old.is_forgotten or old.number in accepted)]

    def owes_first_bid(self, seat: Seat) -> bool:
        """If they go, or their time runs out, the match is called off."""
        is_needed = self.match.needs_first_bids and self.match.round == 1
        return is_needed and seat in self.yet_to_bid() and seat.kind == Seat.Kind.HUMAN

    def yet_to_bid(self) -> list[Seat]:
        if self.game is None or self.match.is_over:
            return []
        return clock.yet_to_bid(self.seats, self.game)

    def state(self, own: Seat | None) -> State:
        return state_for(self._table, own.number if own else None, self._ms_left(own))

    def log(self) -> Log:
        events = self.match.events.filter(seq__lte=self.match.version)
        return log_for(self._table, [event.as_entry() for event in events], self._ms_left(None))

    def _ms_left(self, own: Seat | None) -> int | None:
        if self.match.status != Match.Status.PLAYING:
            return None
        awaited = [seat for seat in self.yet_to_bid() if seat.is_on_the_clock]
        if own and own in awaited:
            return clock.ms_until(clock.deadline(self.match, own), timezone.now())
        # The round lasts longer if somebody has come back to it.
        deadlines = [clock.deadline(self.match, seat) for seat in awaited]
        return clock.ms_until(max([clock.round_deadline(self.match), *deadlines]), timezone.now())

    @cached_property
    def _table(self) -> Table:
        # Plain strings, not Django's choices: a state must unpickle in a process with no Django.
        match = self.match
        return Table(
            players=tuple(
                Player(
                    seat.name,
                    cast(Kind, str(seat.kind)),
                    clock.is_away(seat),
                    seat.strategy or None,
                )
                for seat in self.seats
            ),
            seat_count=match.seat_count,
            game=self.game,
            status=cast(Status, str(match.status)),
            code=match.code,
            version=match.version,
            host=match.host,
            turn_ms=match.turn_ms,
            salt=match.salt,
            rated=match.rated,
            rematch=match.rematch_code or None,
            rematch_has_started=match.rematch_has_started,
        )


def require_code(typed: str) -> str:
    code = codes.read_code(typed)
    if code is None:
        raise NoSuchMatch
    return code


def load(typed_code: str) -> Snapshot:
    """Consistent without a lock: seats come in one query with their match, moves by its version."""
    code = require_code(typed_code)
    seats = list(Seat.objects.filter(match__code=code).select_related("match"))
    match = seats[0].match if seats else Match.objects.filter(code=code).first()
    if match is None:
        raise NoSuchMatch
    invited = list(Seat.objects.filter(match__code=match.follows)) if match.follows else []
    if not match.deck:
        return Snapshot(match, seats, None, invited=invited)
    moves = Move.objects.filter(seat__in=seats, version__lte=match.version)
    rows = moves.values_list(*MOVE_COLUMNS)
    return Snapshot(match, seats, _game_after(rows, match, seats), invited=invited)


def load_all(matches: QuerySet[Match]) -> dict[str, Snapshot]:
    """By code, in two queries. For what has happened in them: no rematch's seats are read."""
    seats, moves = defaultdict[int, list[Seat]](list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("match"):
        seats[seat.match_id].append(seat)
    rows = Move.objects.filter(seat__match__in=seats.keys())
    for match_id, version, *move in rows.values_list("seat__match", "version", *MOVE_COLUMNS):
        if version <= seats[match_id][0].match.version:
            moves[match_id].append(tuple(move))
    found = {}
    for match, seated in ((each[0].match, each) for each in seats.values()):
        game = _game_after(moves[match.pk], match, seated) if match.deck else None
        found[match.code] = Snapshot(match, seated, game)
    return found


def _game_after(moves: Iterable[tuple[Any, ...]], match: Match, seats: Sequence[Seat]) -> Game:
    """Play stored moves through the rules."""
    numbers = {seat.pk: seat.number for seat in seats}
    game = Game.deal(len(seats), match.prizes)
    for round_number, seat_id, card, auto in sorted(moves):
        if round_number != game.round:
            raise ValueError(f"Round {game.round} of match {match.code} lacks a bid.")
        game = game.bid(numbers[seat_id], card, auto=auto)
    return game
