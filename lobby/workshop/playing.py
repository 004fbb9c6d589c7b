"""Taking a program's turn at a live table, and what follows from a fault."""

import logging
import os
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F

from bots.hosting import interpreter
from bots.hosting.interpreter import Answer
from bots.hosting.mistakes import Mistake
from lobby.workshop import hosting
from lobby.workshop.models import Memory
from matches import services
from matches.game.rules import ROUNDS
from matches.game.state import State
from matches.models import Agent, Move, Program, Seat
from matches.records.snapshot import Snapshot
from matches.runtime import database
from matches.runtime.processes import ProcessPool

logger = logging.getLogger(__name__)

WORKERS = max(2, min(4, os.cpu_count() or 1))
THREADS = 12
"""Each waits for its bid's commit, so with more of them more bids share one."""
SLOW_SECONDS = 0.02
"""A move, on average. Such bots queue apart, and always leave a worker for the rest."""
MATCHES_JUDGED = 3
MOST_FAULTS = 16
"""In those matches, of which it is just under half the cards."""

_workers = ProcessPool(WORKERS, niceness=5)
_quick = ThreadPoolExecutor(THREADS, thread_name_prefix="hosted")
_slow = ThreadPoolExecutor(WORKERS - 1, thread_name_prefix="hosted-slow")
_slow_seats: set[int] = set()


def take_turn(seat: Seat, state: State) -> Future[None]:
    threads = _slow if seat.pk in _slow_seats else _quick
    return threads.submit(database.borrowed_connection()(_play), seat, state)


def _play(seat: Seat, state: State) -> None:
    move = _think(seat, state)
    is_slow = move.seconds > SLOW_SECONDS * state["round"]
    (_slow_seats.add if is_slow else _slow_seats.discard)(seat.pk)
    if database.on_writer(_bid, seat, state, move) and move.mistake:
        _note_fault(seat, state, move.mistake)


def _think(seat: Seat, state: State) -> Answer:
    stored = Seat.objects.filter(pk=seat.pk)
    columns = "program__source", "program__why_stopped", "memory__dump"
    source, why_stopped, memory = stored.values_list(*columns).first() or (None, "", b"")
    database.release_connection()
    if source is None or why_stopped == Program.WhyStopped.ADMIN or not settings.HOSTING:
        return Answer(None, None, b"", 0)
    thought = _workers.submit(interpreter.move, source, bytes(memory or b""), state)
    try:
        return thought.result()
    except BrokenExecutor:
        raise  # The sweeper will ask again.
    except Exception:
        logger.exception(
            "A program could not be run, and match %s gets a random card.", state["code"]
        )
        return Answer(None, None, b"", 0)


@transaction.atomic(savepoint=False)  # With one, its rows could not be inserted with the batch's.
def _bid(seat: Seat, state: State, move: Answer) -> bool:
    """False if another process took this turn first. Its memory then stands too."""
    snapshot = services.place_bot_bid(state["code"], seat.number, state["round"], move.card)
    if snapshot.news and move.memory and state["round"] < ROUNDS:
        had_one = database.update_where(Memory, {"dump": move.memory}, {"seat": seat.pk})
        if not had_one:
            Memory.objects.create(seat_id=seat.pk, dump=move.memory)
    return bool(snapshot.news)


@database.writes
def _note_fault(seat: Seat, state: State, mistake: Mistake) -> None:
    if _keeps_failing(seat):
        hosting.stop(Program.objects.filter(pk=seat.program_id or 0), Program.WhyStopped.FAILING)
    fault = mistake._asdict() | {"code": state["code"], "round": state["round"]}
    Program.objects.filter(pk=seat.program_id or 0).update(faults=F("faults") + 1, last_fault=fault)


def _keeps_failing(seat: Seat) -> bool:
    """Only an online agent is stopped, since only that wastes strangers' time."""
    if not Agent.objects.filter(pk=seat.agent_id or 0, program=seat.program_id).exists():
        return False
    latest = Seat.objects.filter(program=seat.program_id).order_by("-pk")[:MATCHES_JUDGED]
    return Move.objects.filter(seat__in=latest.values("pk"), auto=True).count() > MOST_FAULTS


def forget_memories(snapshot: Snapshot, **_: Any) -> None:
    """In the transaction that ends a match."""
    if seats := [seat.pk for seat in snapshot.seats if seat.program_id]:
        Memory.objects.filter(seat__in=seats).delete()
        _slow_seats.difference_update(seats)
