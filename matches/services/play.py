"""Bidding: by a seat, by a house bot, and by the clock."""

from collections.abc import Iterable
from datetime import datetime

from matches.game.rules import CARDS, Game
from matches.identity.players import Identity
from matches.models import Match, Seat
from matches.records import clock
from matches.records.snapshot import Snapshot
from matches.refusals import AlreadyBid, CardNotInHand, Conflict, Refusal, SeatIsHosted, WrongRound
from matches.runtime.row_locks import RowLocked
from matches.services import lifecycle
from matches.services.change import Change, change_match


def place_bid(code: str, identity: Identity, round_number: int, card: int) -> Snapshot:
    """Repeating an accepted bid is no error, however long afterwards."""

    def alter(change: Change) -> None:
        seat = change.snapshot.require_seat(identity)
        if seat.program_id:
            raise SeatIsHosted
        _restore_clock(change, seat)
        if not _is_repeat(change.game, seat, round_number, card):
            _check_bid(change.require_playing(), seat, round_number, card)
            seat.misses = 0
            lifecycle.bid(change, seat, card)

    try:
        return change_match(code, alter)
    except (Conflict, CardNotInHand):
        # The bid is refused, but it shows that somebody is there.
        come_back(code, identity)
        raise


def place_bids(
    identity: Identity, bids: Iterable[tuple[str, int, int]]
) -> list[Snapshot | Refusal]:
    """Each is a code, a round and a card, and is judged alone."""
    outcomes: list[Snapshot | Refusal] = []
    locked = None
    for code, round_number, card in bids:
        try:
            outcomes.append(place_bid(code, identity, round_number, card))
        except Refusal as refusal:
            outcomes.append(refusal)
        except RowLocked as error:
            locked = error
    # The other matches have their bids, and all are safe to repeat.
    if locked:
        raise locked
    return outcomes


def place_bot_bid(code: str, seat_number: int, round_number: int, card: int | None) -> Snapshot:
    """Two processes may think for one bot; the slower answer is dropped. None is a random card."""

    def alter(change: Change) -> None:
        if change.match.round == round_number:
            for seat in change.snapshot.yet_to_bid():
                if seat.number == seat_number:
                    chosen = card or lifecycle.any_card(change, seat)
                    lifecycle.bid(change, seat, chosen, auto=card is None)

    return change_match(code, alter)


def come_back(code: str, identity: Identity) -> Snapshot:

    def alter(change: Change) -> None:
        _restore_clock(change, change.snapshot.require_seat(identity))

    return change_match(code, alter)


def _restore_clock(change: Change, seat: Seat) -> None:
    if change.match.status == Match.Status.PLAYING and clock.is_away(seat):
        seat.misses, seat.has_left, seat.returned_at = 0, False, change.now
        change.log("seat_returned", seat=seat.number)


def _is_repeat(game: Game | None, seat: Seat, round_number: int, card: int) -> bool:
    if game is None or not 1 <= round_number <= game.round:
        return False
    if round_number <= len(game.rounds):
        resolved = game.rounds[round_number - 1]
        return resolved.bids[seat.number] == card and seat.number not in resolved.auto
    return game.sealed[seat.number] == card and seat.number not in game.sealed_by_clock


def _check_bid(game: Game, seat: Seat, round_number: int, card: int) -> None:
    if round_number != game.round:
        raise WrongRound(round_number, game.round)
    if game.sealed[seat.number] is not None:
        raise AlreadyBid
    if card not in game.hands[seat.number]:
        raise CardNotInHand(card, game.hands[seat.number], spent=card in CARDS)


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
            if seat.is_on_the_clock and clock.deadline(match, seat) <= now
        ]
        lifecycle.time_out(change, overdue)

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
