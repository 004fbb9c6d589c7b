"""How to play one open round, from one seat's view."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from matches.game.arrays import Floats, mask_of
from matches.game.rules import CARDS, PRIZES, ROUNDS
from matches.game.solution import matrix, shipped
from matches.game.solution.induction import Layer, exact_values, layers_below
from matches.game.solution.positions import AT_STAKE, WIDEST_LEAD, Positions, prize_mask
from matches.game.state import State

SLIP = 1e-6
"""Of the perfect mixes, those are chosen that do best if the opponent slips as rarely as this."""
NOTHING = 1e-7
"""A difference so small is rounding."""
FIRST_LIVE_ROUND = ROUNDS - min(shipped.CARDS_HELD) + 1
"""The first that is no look-up."""


@dataclass(frozen=True)
class Solution:
    """A result is 1 for a win, ½ for a shared win and 0 for a loss."""

    value: float
    """The position's result under perfect play."""
    mix: dict[int, float]
    """For each card held, how often a perfect player bids it."""
    cards: dict[int, float]
    """For each card held, its result against a perfect opponent."""
    reply: dict[int, float]
    """For each of the opponent's cards, how often that perfect opponent bids it."""
    results: dict[int, dict[int, float]]
    """By my card and then theirs: the result under perfect play from the next round on."""
    settled: bool
    """No pair of bids in this round changes that result."""


def solve(state: State, *, since: State | None = None) -> Solution:
    """`since` is this round or an earlier one of the same match, from `FIRST_LIVE_ROUND` on.

    All that can follow it is then worked out once, and serves each later round.
    """
    seat, hands, fields = _read(state)
    game, points = _games(*fields, since=_read(since)[2] if since else None)
    if seat == 1:
        game, points, hands = -game.T, -points.T, hands[::-1]

    (value,), _ = matrix.solve(game[None])
    is_settled = bool(np.ptp(game) < NOTHING)
    is_certain = is_settled or abs(value) > 1 - NOTHING
    mix = _mix_for_points(game, points) if is_certain else _mix(game)
    reply = _mix(-game.T)
    mine, theirs = hands
    return Solution(
        value=float(_result(value)),
        mix=dict(zip(mine, mix.tolist(), strict=True)),
        cards=dict(zip(mine, _result(game @ reply).tolist(), strict=True)),
        reply=dict(zip(theirs, reply.tolist(), strict=True)),
        results={
            card: dict(zip(theirs, row, strict=True))
            for card, row in zip(mine, _result(game).tolist(), strict=True)
        },
        settled=is_settled,
    )


def final_leads(state: State) -> dict[int, float]:
    """For each card held, the mean final lead if both seats play perfectly for points alone.

    No table holds these, so before round 3 they take long to work out.
    """
    seat, hands, fields = _read(state)
    game = _game_for_points(*fields) if seat == 0 else -_game_for_points(*fields).T
    leads = WIDEST_LEAD * game @ _mix(-game.T)
    lead = state["seats"][seat]["score"] - state["seats"][1 - seat]["score"]
    return dict(zip(hands[seat], (lead + leads).tolist(), strict=True))


def position_of(state: State) -> Positions:
    """The open round, as the first seat has it."""
    return _position(*_read(state)[2])


def worth_of(positions: Positions) -> Floats:
    """Between rounds: looked up early in a match, and worked out later."""
    is_shipped = positions.cards in shipped.CARDS_HELD
    return shipped.look_up(positions) if is_shipped else exact_values(positions)


def _read(state: State) -> tuple[int, tuple[list[int], list[int]], tuple[int, ...]]:
    """The seat in view, both hands, and the fields of the first seat's position."""
    you, stake, seats = state["you"], state["stake"], state["seats"]
    if len(seats) != 2:
        raise ValueError(f"Only two-seat matches are solved, and this has {len(seats)} seats.")
    if you is None or stake is None:
        raise ValueError("Solving needs a seat's view of a match in play.")
    first, second = seats
    hands = sorted(first["hand"]), sorted(second["hand"])
    for held, every in (hands[0], CARDS), (hands[1], CARDS), (state["prizes_left"], PRIZES):
        if len(set(held).intersection(every)) < len(held):
            raise ValueError(f"{held} must be drawn from {list(every)}, with no repeats.")
    if not len(hands[0]) == len(hands[1]) == len(state["prizes_left"]) + 1:
        raise ValueError("Each hand must hold one card more than there are prizes left.")
    lead, prizes = first["score"] - second["score"], prize_mask(state["prizes_left"])
    return you["seat"], hands, (len(hands[0]), *map(mask_of, hands), prizes, lead, stake)


def _position(cards: int, *fields: int) -> Positions:
    return Positions(cards, *map(np.array, fields))


# Both seats of a match ask for the same round.
@lru_cache(maxsize=256)
def _games(cards: int, *fields: int, since: tuple[int, ...] | None) -> tuple[Floats, Floats]:
    """The round's game for the result, and a rough one for points."""
    position = _position(cards, *fields)
    _, outcomes = position.hands.after_each_pair_of_bids(cards)
    # The later prizes are shared out as if the cards left were played at random.
    edge = outcomes.sum() - outcomes.sum(axis=0) - outcomes.sum(axis=1)[:, None] + outcomes
    later = AT_STAKE[position.prizes] * edge / max(1, cards - 1) ** 2
    points = outcomes * abs(position.pot) + later
    look_up = _layers_after(*since)[cards - 1].look_up if since else worth_of
    return look_up(position.after_each_pair_of_bids()), points / max(1, abs(points).max())


@lru_cache(maxsize=1)
def _layers_after(*fields: int) -> list[Layer]:
    """By the cards left in a hand."""
    return list(layers_below(_position(*fields).after_each_pair_of_bids()))


@lru_cache(maxsize=256)
def _game_for_points(*fields: int) -> Floats:
    """Its payoffs are what is still to be gained in lead, over `WIDEST_LEAD`."""
    after = _position(*fields)._replace(lead=np.array(0)).after_each_pair_of_bids()
    later = exact_values(after._replace(lead=0 * after.lead), for_points=True)
    return later + after.lead / WIDEST_LEAD


def _mix(game: Floats) -> Floats:
    """The average of the perfect mixes that gain most from each column."""
    _, mixes = matrix.solve((1 - SLIP) * game + SLIP * game.T[:, :, None])
    return _tidy(mixes.mean(axis=0))


def _mix_for_points(game: Floats, points: Floats) -> Floats:
    """Of the rows that keep a sure win, or that leave most hope, those that score best."""
    hopes = game.mean(axis=1)
    is_best = hopes > hopes.max() - NOTHING
    # Payoffs below all the others keep the remaining rows out of the mix.
    _, (mix,) = matrix.solve(np.where(is_best[:, None], points / 2, -1)[None])
    return _tidy(mix)


def _tidy(mix: Floats) -> Floats:
    kept: Floats = np.where(mix > NOTHING, mix, 0)
    kept /= kept.sum()
    return kept


def _result(worth: Floats) -> Floats:
    return ((worth + 1) / 2).clip(0, 1).round(9)
