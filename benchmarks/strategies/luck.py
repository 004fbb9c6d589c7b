"""A two-seat game of the master's, and how much of its result was luck.

Luck is what each prize turned up, and each card that the master drew from its mix, was worth beyond
the average of those that might have been. It averages zero whatever the networks' errors, so taking
it off leaves a fair estimate with far less noise.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.strategies.exploiters import Choose, masters_plan
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.solution.matrix import game_values
from matches.game.solution.positions import prize_mask
from matches.game.strategies.master import duel, master
from matches.game.strategies.master.values import AGAINST_BEST
from matches.game.table import Player, offline_table

PLAYERS = (Player("master", "bot"), Player("visitor", "agent"))


class Result(NamedTuple):
    score: float
    """1 for the master's win, and a half for a draw."""
    luck: float


def play(opponent: Choose, rng: Random) -> Result:
    game, luck = Game.deal(2, shuffled_deck(rng)), 0.0
    while not game.is_over:
        masters, theirs = (state_for(offline_table(game, PLAYERS), seat) for seat in (0, 1))
        bids = master(masters, rng), opponent(theirs, rng)
        luck += _luck_of_round(masters_plan(theirs), *bids)
        game = game.play_round(bids)
    return Result((0 in game.winners) / len(game.winners), luck)


def _luck_of_round(plan: duel.Plan, my_bid: int, their_bid: int) -> float:
    now = plan.outlook
    face_down = plan.position._replace(
        prizes=np.array(prize_mask(now.prizes)), pot=np.array(now.pot)
    )
    game = AGAINST_BEST.payoffs(plan.position)
    by_prize = game_values(game[None])[0] - AGAINST_BEST.look_ahead(face_down)
    column = game[:, now.theirs.index(their_bid)]
    by_draw = column[now.mine.index(my_bid)] - plan.chances @ column
    return float(by_prize + by_draw) / 2
