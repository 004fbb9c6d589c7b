"""The steps of a match's life, for the other services to take on a `Change`."""

import secrets
from collections.abc import Sequence

from django.conf import settings

from matches.game.rules import MIN_SEATS, Game, shuffled_deck
from matches.game.secrecy import round_state
from matches.game.table import commitment
from matches.identity.names import distinct_name
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent, Match, Seat
from matches.records import clock
from matches.refusals import TableFull, TooFewPlayers
from matches.services.change import Change

rng = secrets.SystemRandom()


def add_seat(change: Change, seat: Seat) -> None:
    change.require_waiting()
    if len(change.seats) == change.match.seat_count:
        raise TableFull
    seat.match = change.match
    seat.number = len(change.seats)
    seat.name = distinct_name(seat.name, (other.name for other in change.seats))
    change.seats.append(seat)
    change.log("seat_taken", seat=seat.number, kind=seat.kind)


def add_bot_seat(change: Change, strategy: str) -> None:
    code = change.match.code
    add_seat(change, SeatRequest.for_bot(strategy).new_seat(code, code))


def free_seat(change: Change, seat: Seat) -> None:
    """Before the start: close up the numbers, and keep the table in somebody's hands."""
    match = change.match
    host = next(other for other in change.seats if other.number == match.host)
    change.log("seat_freed", seat=seat.number)
    del change.seats[seat.number]
    for number, other in enumerate(change.seats):
        other.number = number

    # An agent that the server seated would never start the match or leave it.
    players = [other for other in change.seats if not (other.is_bot or other.was_challenged)]
    if not players:
        match.host = None
        end_early(change, "empty")
    elif host is seat:
        # A person first: an agent that only joined would never press Start.
        match.host = min(players, key=lambda other: other.kind != Seat.Kind.HUMAN).number
        change.log("host_changed", seat=match.host)
    else:
        match.host = host.number


def start_if_ready(change: Change) -> None:
    if change.match.auto_start and len(change.seats) == change.match.seat_count:
        begin(change)


def begin(change: Change, *, fill_with: str | None = None) -> None:
    change.require_waiting()
    match = change.match
    while fill_with and len(change.seats) < match.seat_count:
        add_bot_seat(change, fill_with)
    if len(change.seats) < MIN_SEATS:
        raise TooFewPlayers
    deck = shuffled_deck(rng)
    change.game = Game.deal(len(change.seats), deck)
    match.status = Match.Status.PLAYING
    match.seat_count = len(change.seats)
    match.deck = ",".join(map(str, deck))
    match.salt = secrets.token_hex(16)
    match.rated = _deserves_rating(change)
    match.started_at = change.now
    for seat in change.seats:
        if before := change.snapshot.seat_before(seat):
            seat.earlier_wins = before.earlier_wins + (before.place == 1)
        if seat.was_challenged and not match.parent_url:
            # While the table waited, it may have been hosted or given a new version.
            agent = Agent.objects.filter(pk=seat.agent_id or 0).first()
            if agent and agent.is_online:
                seat.program_id = agent.hosted_program_id
    change.log("match_started", commitment=commitment(match.salt, deck), rated=match.rated)
    _open_round(change, change.game)


def _deserves_rating(change: Change) -> bool:
    """Everyone is known, nobody plays against themselves, and nobody is hurried."""
    players = [seat for seat in change.seats if not seat.is_bot]
    # Whoever arranged it picks the moment, and can hurry or remove anybody.
    if change.match.turn_ms < settings.TURN_MS or change.match.parent_url:
        return False
    if not all(seat.user_id or seat.agent_id for seat in players):
        return False
    agents = Agent.objects.filter(pk__in=[seat.agent_id for seat in players])
    owners = {seat.user_id for seat in players if seat.user_id}
    return len(owners.union(agents.values_list("owner_id", flat=True))) == len(players)


def bid(change: Change, seat: Seat, card: int, *, auto: bool = False) -> None:
    before = change.require_playing()
    change.game = game = before.bid(seat.number, card, auto=auto)
    change.record_move(seat, card, auto=auto)
    if len(game.rounds) == len(before.rounds):
        if seat.is_on_the_clock and not auto:
            change.match.waited_on_since = change.match.waited_on_since or change.now
        return
    change.log("round_resolved", **round_state(game.rounds[-1]))
    if game.is_over:
        _finish(change, game)
    else:
        _open_round(change, game)


def time_out(change: Change, seats: Sequence[Seat]) -> None:
    """These seats, which are yet to bid, have no more time."""
    if any(map(change.snapshot.owes_first_bid, seats)):
        call_off(change, Match.CalledOff.NO_SHOW)
    else:
        for seat in seats:
            _auto_play(change, seat)


def _auto_play(change: Change, seat: Seat) -> None:
    """The clock plays a random card for a seat, and counts the miss."""
    was_away = clock.is_away(seat)
    seat.misses += 1
    if clock.is_away(seat) and not was_away:
        change.log("seat_away", seat=seat.number)
    bid(change, seat, any_card(change, seat), auto=True)


def any_card(change: Change, seat: Seat) -> int:
    return rng.choice(change.require_playing().hands[seat.number])


def call_off(change: Change, why: Match.CalledOff) -> None:
    change.match.called_off = why
    end_early(change, "empty" if why == Match.CalledOff.NO_SHOW else "expired")


def leave(change: Change, seat: Seat) -> None:
    """Before the start this frees the seat; afterwards the clock plays it without waiting."""
    change.require_live()
    if change.game is None:
        free_seat(change, seat)
    elif change.snapshot.owes_first_bid(seat):
        call_off(change, Match.CalledOff.NO_SHOW)
    elif not seat.has_left:
        seat.has_left = True
        change.log("seat_left", seat=seat.number)
        # At once, or leaving and coming back would wind the clock up for ever.
        if seat in change.snapshot.yet_to_bid():
            _auto_play(change, seat)


def _open_round(change: Change, game: Game) -> None:
    change.match.round = game.round
    change.match.clock_started_at = change.now
    change.match.waited_on_since = change.match.hurried_until = None
    change.log("round_opened", round=game.round, prize=game.prize, stake=game.stake)


def _finish(change: Change, game: Game) -> None:
    change.match.status = Match.Status.FINISHED
    change.match.ended_at = change.now
    for seat, score, place in zip(change.seats, game.scores, game.places, strict=True):
        seat.score, seat.place = score, place
    change.log("match_finished", scores=list(game.scores), winners=list(game.winners))


def end_early(change: Change, reason: str) -> None:
    change.require_live()
    change.match.status = Match.Status.ABANDONED
    change.match.ended_at = change.now
    change.log("match_abandoned", reason=reason)
