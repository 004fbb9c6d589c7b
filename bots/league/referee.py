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
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bots.league.entrants import Entrant, Terms
from bots.league.processes import become_referee
from bots.league.records import Record, block_of
from bots.league.seats import BotSeat, HouseSeat, Seat
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.state import State
from matches.game.table import Player, offline_table

YOU, OPPONENT = Player("you", "agent"), Player("opponent", "agent")

_played: MutableSequence[int] = []
"""Games so far in each leg, in memory that the progress bar shares."""


class Leg(NamedTuple):
    number: int
    entrants: tuple[Entrant, Entrant]
    terms: Terms
    scratch: Path
    benched: frozenset[str] = frozenset()
    hanging: frozenset[str] = frozenset()


def begin(
    lifeline: Connection, played: MutableSequence[int], cores: "SimpleQueue[int | None]"
) -> None:
    global _played
    _played = played
    become_referee(lifeline)
    # It and its bots take turns, and hand over for a third less on one core than between two.
    if (core := cores.get()) is not None and sys.platform == "linux":
        os.sched_setaffinity(0, {core})


def play_leg(leg: Leg) -> list[Record]:
    terms, names = leg.terms, [entrant.name for entrant in leg.entrants]
    clock = Random(f"clock {terms.seed} {names}")
    with ExitStack() as stack:
        seats = []
        for number, entrant in enumerate(leg.entrants):
            # A digest, since a bot that knew the seed would know the decks.
            seed = hashlib.sha256(f"{terms.seed} {names} {number}".encode()).hexdigest()
            seats.append(_seat(entrant, seed, leg, stack))
            stack.callback(seats[-1].leave)
        for deck in range(terms.decks):
            game = _play_game(
                seats, shuffled_deck(Random(f"deck {terms.seed} {deck}")), clock, terms
            )
            for number, seat in enumerate(seats):
                seat.record.count(game, number, block_of(deck, terms.decks))
            _played[leg.number] += 1
    return [seat.record for seat in seats]


def _seat(entrant: Entrant, seed: str, leg: Leg, stack: ExitStack) -> Seat:
    if entrant.is_house:
        return HouseSeat(entrant.name, seed)
    if entrant.name in leg.benched:
        return Seat()
    folder = stack.enter_context(TemporaryDirectory(dir=leg.scratch, ignore_cleanup_errors=True))
    terms = replace(leg.terms, overtime_ms=0) if entrant.name in leg.hanging else leg.terms
    return BotSeat(entrant, seed, terms, Path(folder))


def _play_game(seats: Sequence[Seat], deck: Sequence[int], clock: Random, terms: Terms) -> Game:
    game = Game.deal(len(seats), deck)
    while not game.is_over:
        bids, missed = [], []
        # In turn, so that the two never compete for a core. Neither bid is in the game yet.
        for number, seat in enumerate(seats):
            card, hand = seat.bid(_view(game, number, terms)), game.hands[number]
            if card is None or card not in hand:
                card = clock.choice(hand)
                missed.append(number)
            bids.append(card)
        game = game.play_round(bids, missed)
    for number, seat in enumerate(seats):
        seat.finish(_view(game, number, terms))
    return game


def _view(game: Game, seat: int, terms: Terms) -> State:
    table = offline_table(game, (OPPONENT, YOU) if seat else (YOU, OPPONENT))
    return state_for(table._replace(turn_ms=terms.move_ms), seat)
