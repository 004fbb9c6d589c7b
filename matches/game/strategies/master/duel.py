"""Two seats: exploit the opponent's style, but stake on it no more than they have given away.

Each round is a matrix game whose equilibrium cannot be beaten, and gains little from a weak
opponent. Leaning towards the best reply to their likely bid gains more, at a risk that can be
computed: what the worst reply would cost. The master keeps that risk within an allowance, which
starts small and moves by whatever each of their bids gave or cost it in expectation. The
allowance never falls below zero, so no opponent can take more than its opening value, apart from
the networks' error in rounds 4 to 6. Ganzfried and Sandholm call this safe opponent exploitation.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from matches.game.arrays import Floats, mask_of
from matches.game.rules import CARDS, PRIZES
from matches.game.solution.matrix import solve
from matches.game.solution.positions import prize_mask
from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake
from matches.game.strategies.master import styles
from matches.game.strategies.master.kelly import growth_mix
from matches.game.strategies.master.values import AGAINST_BEST, AGAINST_RANDOM, Positions

OPENING_ALLOWANCE = 0.065
"""On the scale of `values`, where a loss and a win are 2 apart: 3.25 points of win rate."""
DEEPER_CARDS = 6
"""With so few cards left there is time to solve the next round too, which halves the error."""
ENDGAME_CARDS = 4
"""With so few cards left the allowance has no time to grow, and a round may risk all of it."""
TRUST = np.array([0, 0.03, 0.09, 0.2, 0.38, 0.55, 0.71, 0.83, 0.91, 0.96, 0.99, 0.997])
"""The mixes on offer, by how far each follows its hopes rather than fears the worst."""
RANDOM_WEIGHT = 6
"""Against random play most cards win, so the small gaps between them need magnifying."""
DEADLOCK_COST = 0.5
"""Ties from level hands swell the pot until both must bid their best to the end: a draw."""


class Turn(NamedTuple):
    """A resolved round, from the master's side."""

    prize: int
    my_bid: int
    their_bid: int
    by_clock: bool = False
    """The clock played their bid, so it says nothing of their style."""


class Outlook(NamedTuple):
    """What the rounds so far have left."""

    mine: tuple[int, ...] = CARDS
    theirs: tuple[int, ...] = CARDS
    prizes: tuple[int, ...] = PRIZES
    lead: int = 0
    pot: int = 0
    belief: Floats = styles.PRIOR
    allowance: float = OPENING_ALLOWANCE


class Plan(NamedTuple):
    """How to play an open round."""

    outlook: Outlook
    position: Positions
    chances: Floats
    """Of playing each of my cards."""
    gains: Floats
    """For each of their cards, what `chances` would earn beyond the round's worth."""
    style_bids: Floats
    """For each style, the chance of each of their cards."""


def choose(state: State, seat: int, rng: Random) -> int:
    _, stake = hand_and_stake(state)
    plan = plan_round(turns_of(state, seat), stake - state["pot"])
    return rng.choices(plan.outlook.mine, plan.chances.tolist())[0]


def turns_of(state: State, seat: int) -> tuple[Turn, ...]:
    other = 1 - seat
    return tuple(
        Turn(past["prize"], past["bids"][seat], past["bids"][other], other in past["auto"])
        for past in state["rounds"]
    )


# Each plan needs all the earlier ones. The cache only saves working them out again.
@lru_cache(maxsize=256)
def plan_round(turns: tuple[Turn, ...], prize: int) -> Plan:
    now = _after(plan_round(turns[:-1], turns[-1].prize), turns[-1]) if turns else Outlook()
    stake, later = now.pot + prize, _without(now.prizes, prize)
    fields = mask_of(now.mine), mask_of(now.theirs), prize_mask(later), now.lead, stake
    position = Positions(len(now.mine), *map(np.array, fields))
    game = AGAINST_BEST.payoffs(position, depth_for(position))
    style_bids = styles.bid_chances(stake, now.theirs, later, [now.mine])
    forecast = now.belief @ style_bids
    bonus = _bonus(position, forecast, now.belief[styles.RANDOM])
    if position.cards > ENDGAME_CARDS:
        mix = growth_mix(game, forecast, bonus, now.allowance)
    else:
        hopes = game @ forecast + bonus
        mix = boldest_mix(game, hopes / max(1, abs(hopes).max()), now.allowance)
    return Plan(now, position, *mix, style_bids)


def depth_for(position: Positions) -> int:
    return 1 if position.cards <= DEEPER_CARDS else 0


def boldest_mix(game: Floats, hopes: Floats, limit: float) -> tuple[Floats, Floats]:
    """Chances that favour the hopeful rows but risk at most `limit`, and their gain by column."""
    trust = TRUST[:, None, None]
    worths, mixes = solve((1 - trust) * game + trust * hopes[:, None])
    risks = np.maximum.accumulate(worths[0] - (mixes @ game).min(axis=1))
    # Blending two mixes risks no more than the same blend of their risks.
    chances = np.array([np.interp(max(limit, risks[0]), risks, row) for row in mixes.T])
    return chances, chances @ game - worths[0]


def _bonus(position: Positions, forecast: Floats, chance_of_random: float) -> Floats:
    """What each of my cards is worth in ways that the equilibrium does not count."""
    bonus: Floats = RANDOM_WEIGHT * chance_of_random * AGAINST_RANDOM.payoffs(position).mean(axis=1)
    is_level = position.mine == position.theirs and position.lead == 0
    return bonus - DEADLOCK_COST * forecast if is_level else bonus


def _after(plan: Plan, turn: Turn) -> Outlook:
    before = plan.outlook
    column, stake = before.theirs.index(turn.their_bid), before.pot + turn.prize
    outcome = (turn.my_bid > turn.their_bid) - (turn.my_bid < turn.their_bid)
    likelihood = plan.style_bids[:, column]
    return Outlook(
        _without(before.mine, turn.my_bid),
        _without(before.theirs, turn.their_bid),
        _without(before.prizes, turn.prize),
        before.lead + outcome * abs(stake),
        0 if outcome else stake,
        before.belief if turn.by_clock else styles.revised(before.belief, likelihood),
        before.allowance + float(plan.gains[column]),
    )


def _without(items: tuple[int, ...], spent: int) -> tuple[int, ...]:
    return tuple(item for item in items if item != spent)
