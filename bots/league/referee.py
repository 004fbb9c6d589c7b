"""Playing one leg: two entrants, in fixed seats, over every deck.

A pair plays two legs, each with new processes. So no bot can remember a deck from the other seat,
and a leg goes the same way whichever referee takes it.
"""

import hashlib
import os
import sys
from collections.abc import MutableSequence, Sequence
from contextlib import ExitStack
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from bots.confinement import Reach
from bots.league.entrants import Entrant, Terms
from bots.league.grading import GradedBid, graded_bids
from bots.league.processes import become_referee, pause_bots
from bots.league.records import LostGame, Performance, block_of
from bots.league.seats import BotSeat, HouseSeat, Seat
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.simulation import play_through
from matches.game.state import State
from matches.game.table import Player, Table

YOU, OPPONENT = Player("you", "agent"), Player("opponent", "agent")

_done: MutableSequence[int] = [0]
"""Each referee's games so far, in memory that the progress bar shares."""
_number = 0


class Side(NamedTuple):
    entrant: Entrant
    trial: Literal["passed", "hung", "failed"] = "passed"
    """One that had to be stopped gets no more overtime. One that failed is not asked at all."""


class Leg(NamedTuple):
    sides: tuple[Side, Side]
    terms: Terms
    reach: Reach | None
    scratch: Path
    is_graded: bool = False


def begin(
    lifeline: Connection, done: MutableSequence[int], posts: "SimpleQueue[tuple[int, int | None]]"
) -> None:
    global _done, _number
    _done, (_number, core) = done, posts.get()
    become_referee(lifeline)
    # It and its bots take turns, and hand over for a third less on one core than between two.
    if core is not None and sys.platform == "linux":
        os.sched_setaffinity(0, {core})


def play_leg(leg: Leg) -> list[Performance]:
    terms, names = leg.terms, [side.entrant.name for side in leg.sides]
    clock = Random(f"clock {terms.seed} {names}")
    with ExitStack() as stack:
        seats = []
        for number, side in enumerate(leg.sides):
            # A digest, since a bot that knew the seed would know the decks.
            seed = hashlib.sha256(f"{terms.seed} {names} {number}".encode()).hexdigest()
            seats.append(_seat(side, seed, leg))
            stack.callback(seats[-1].leave)
        for deck in range(terms.decks):
            game = _play_game(
                seats, shuffled_deck(Random(f"deck {terms.seed} {deck}")), clock, terms
            )
            block = block_of(deck, terms.decks)
            for number, seat in enumerate(seats):
                seat.record.count(game, number, block)
                if leg.is_graded:
                    pause_bots()
                    cost = sum(bid.cost for bid in graded_bids(game, number))
                    seat.record.block_given_away[block] += cost
            _done[_number] += 1
    return [seat.record for seat in seats]


def grade(lost: LostGame) -> list[GradedBid]:
    bids = graded_bids(lost.game, lost.seat)
    _done[_number] += 1
    return bids


def _seat(side: Side, seed: str, leg: Leg) -> Seat:
    if not side.entrant.bot:
        return HouseSeat(side.entrant.name, seed)
    if side.trial == "failed":
        return Seat()
    terms = replace(leg.terms, overtime_ms=0) if side.trial == "hung" else leg.terms
    return BotSeat(side.entrant.bot, seed, terms, leg.reach, leg.scratch)


def _play_game(seats: Sequence[Seat], deck: Sequence[int], clock: Random, terms: Terms) -> Game:
    def bids_in(game: Game) -> list[int | None]:
        # In turn, so that the two never compete for a core.
        return [seat.bid(_view(game, number, terms)) for number, seat in enumerate(seats)]

    game = play_through(Game.deal(len(seats), deck), bids_in, clock)
    for number, seat in enumerate(seats):
        if seat.wants_results:
            seat.finish(_view(game, number, terms))
    return game


def _view(game: Game, seat: int, terms: Terms) -> State:
    players = (OPPONENT, YOU) if seat else (YOU, OPPONENT)
    table = Table(
        players, 2, game, "finished" if game.is_over else "playing", turn_ms=terms.move_ms
    )
    return state_for(table, seat)
