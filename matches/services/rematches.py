"""Playing the same people again."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext

from matches.game.rules import MIN_SEATS
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest
from matches.models import Agent, Match, Seat
from matches.records.snapshot import Snapshot, load, require_code
from matches.refusals import (
    AlreadyStarted,
    BadRequest,
    NobodyLeft,
    NotFinished,
    Refusal,
    TooFewPlayers,
)
from matches.runtime import database
from matches.services import challenges, door, lifecycle
from matches.services.change import Change, change_match, load_locked
from matches.services.opening import TableOptions, create_table
from matches.services.seating import join, require_host

logger = logging.getLogger(__name__)

# Long enough for an agent to finish a match. Any later, and nobody would be there for the start.
LONGEST_WAIT_FOR_AGENTS = timedelta(minutes=10)


@database.writes
def rematch(code: str, player: SeatRequest) -> tuple[Snapshot, Seat]:
    """The first to ask makes a like table, and the others take their seats at it by asking too.

    House bots accept at once. Online agents are called last, so that none is tied up waiting.
    """
    last = load_locked(require_code(code))
    match, asker = last.match, last.require_seat(player.identity)
    if match.status != Match.Status.FINISHED:
        raise NotFinished
    if match.parent_url:
        raise BadRequest(gettext("A tournament's match has no rematch."))
    if match.rematch_code and Match.objects.live().filter(code=match.rematch_code).exists():
        try:
            join(match.rematch_code, player)
        except AlreadyStarted:
            raise AlreadyStarted(
                gettext("The rematch has started without you. You can watch it.")
            ) from None
        snapshot = _start_if_all_can_play(match.rematch_code)
    else:
        snapshot = _offer(last, asker, player)
    return snapshot, snapshot.require_seat(player.identity)


def _offer(last: Snapshot, asker: Seat, player: SeatRequest) -> Snapshot:
    match = last.match
    others = [seat for seat in last.seats if seat != asker and not seat.is_forgotten]
    if not others:
        raise NobodyLeft
    if set(others) <= set(door.blocked_seats(player.identity).filter(match=match)):
        raise NobodyLeft(gettext("You have blocked everybody else from that match."))
    like = TableOptions(
        len(others) + 1,
        listed=False,
        turn_ms=match.turn_ms,
        follows=match.code,
        # The last may accept, or come free, long after the first.
        needs_first_bids=not all(seat.is_always_ready for seat in others),
    )
    bots = [_same_bot(seat) for seat in others if seat.is_always_ready]
    table, _ = create_table(replace(player, number_before=asker.number), like, bots)
    door.pass_on_removals(match, table.match)
    snapshot = _start_if_all_can_play(table.match.code)

    def offer(change: Change) -> None:
        change.match.rematch_code = snapshot.match.code
        change.match.rematch_has_started = snapshot.game is not None
        change.log("rematch_offered", seat=asker.number)

    change_match(match.code, offer)
    return snapshot


def _same_bot(seat: Seat) -> SeatRequest:
    if seat.is_hosted:
        return replace(
            SeatRequest.for_program(seat.program_id, seat.name), number_before=seat.number
        )
    bot = replace(SeatRequest.for_bot(seat.strategy), number_before=seat.number)
    # A seat that was handed over still has its player's name.
    return bot if seat.bot_from_round else replace(bot, name=seat.name)


@database.writes
def start_without_the_rest(code: str, identity: Identity) -> Snapshot:
    """With those who have accepted, and the agents that are free."""
    agents = _free_agents(load_locked(require_code(code)))

    def alter(change: Change) -> None:
        require_host(change, identity)
        change.require_waiting()
        if len(change.seats) + len(agents) < MIN_SEATS:
            raise TooFewPlayers(gettext("Nobody else can play just now. Wait, or leave."))
        _begin(change, agents)

    return change_match(code, alter)


def start_ready_rematches() -> None:
    """A sweeper's step, for an agent that comes free, or a player who is deleted."""
    waiting = Match.objects.filter(status=Match.Status.WAITING).exclude(follows="")
    for code in waiting.values_list("code", flat=True):
        if _needs_no_more_answers(load(code)):
            _start_if_all_can_play(code)


def _needs_no_more_answers(table: Snapshot) -> bool:
    """Only registered agents are awaited, and the server can seat those itself."""
    is_waiting = table.match.status == Match.Status.WAITING
    return is_waiting and all(old.agent_id for old in table.yet_to_accept())


@database.writes
def _start_if_all_can_play(code: str) -> Snapshot:
    table = load_locked(code)
    if not _needs_no_more_answers(table):
        return table
    awaited = table.yet_to_accept()
    agents = _free_agents(table)
    is_too_late = table.match.changed_at < timezone.now() - LONGEST_WAIT_FOR_AGENTS

    def alter(change: Change) -> None:
        if is_too_late or len(change.seats) + len(awaited) < MIN_SEATS:
            lifecycle.call_off(change, Match.CalledOff.NO_OPPONENT)
        elif len(agents) == len(awaited):
            _begin(change, agents)

    return change_match(code, alter)


def _free_agents(table: Snapshot) -> list[SeatRequest]:
    """Of those that it awaits. One that a player there has blocked is never free."""
    free, awaited = [], [old.pk for old in table.yet_to_accept()]
    for agent in Agent.objects.filter(seats__in=awaited).order_by("pk"):
        blockers = table.match.seats.filter(door.has_blocked(Identity(agent_id=agent.pk)))
        with suppress(Refusal):
            free += [] if blockers.exists() else challenges.reserve([agent.name])
    return free


def _begin(change: Change, agents: Sequence[SeatRequest]) -> None:
    for agent in agents[: change.match.seat_count - len(change.seats)]:
        lifecycle.add_seat(change, agent.seat_at(change.snapshot))
    lifecycle.begin(change)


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
