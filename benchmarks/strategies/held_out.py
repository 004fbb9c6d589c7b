"""Sensible two-seat opponents that the master was not tuned on.

One that informs any tuning moves to `practice`, and a new one takes its place.
"""

from collections.abc import Callable
from math import exp
from random import Random
from statistics import linear_regression

from benchmarks.strategies.tactics import both_seats, place_by_size, top_or_concede
from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake, nearest

PLAYOUTS = 12


def top_heavy(state: State, rng: Random) -> int:
    """Spends next to nothing on small stakes, and ever more steeply on large ones."""
    hand, stake = hand_and_stake(state)
    return nearest(hand, 1 + 11 * (abs(stake) / 8) ** 1.5 + rng.gauss(0, 1.3))


def storm_shy(state: State, rng: Random) -> int:
    """Minds a loss twice as much as it likes a gain."""
    hand, stake = hand_and_stake(state)
    return nearest(hand, 2 + max(stake, -2 * stake) + rng.uniform(-1.5, 1.5))


def late_spender(state: State, rng: Random) -> int:
    """Underbids at first, to hold the better cards at the end."""
    hand, stake = hand_and_stake(state)
    return nearest(hand, 1.2 * abs(stake) + state["round"] / 2 - 1 + rng.gauss(0, 1))


def bluffer(state: State, rng: Random) -> int:
    """Plays a card or two above the one kept for this stake, but one time in four its worst."""
    hand, stake = hand_and_stake(state)
    place = min(place_by_size(state, stake) + rng.randint(1, 2), len(hand) - 1)
    return hand[0 if rng.random() < 0.25 else place]


def bargain_hunter(state: State, rng: Random) -> int:
    """Weighs each card's chance against the rival's hand with its price, and leans to the best."""
    hand, stake = hand_and_stake(state)
    theirs = both_seats(state)[1]["hand"]

    def profit(card: int) -> float:
        edge = sum((card > other) - (card < other) for other in theirs) / len(theirs)
        return edge * abs(stake) - 0.07 * card**2

    return rng.choices(hand, [exp(2 * profit(card)) for card in hand])[0]


def dreamer(state: State, rng: Random) -> int:
    """Tries each card in a dozen random endings."""
    hand, stake = hand_and_stake(state)
    theirs, later = both_seats(state)[1]["hand"], state["prizes_left"]

    def margin(card: int) -> int:
        mine = [card, *rng.sample([other for other in hand if other != card], len(later))]
        rounds = zip(mine, rng.sample(theirs, len(theirs)), [stake, *later], strict=True)
        return sum(((own > other) - (own < other)) * abs(prize) for own, other, prize in rounds)

    return max(hand, key=lambda card: sum(margin(card) for _ in range(PLAYOUTS)))


def historian(state: State, rng: Random) -> int:
    """Adaptive: tops what the rival bid for the most similar stake so far."""
    hand, stake = hand_and_stake(state)
    if not state["rounds"]:
        return nearest(hand, abs(stake) + 3)
    alike = min(reversed(state["rounds"]), key=lambda past: abs(abs(past["stake"]) - abs(stake)))
    return top_or_concede(hand, alike["bids"][both_seats(state)[1]["seat"]] + rng.randint(0, 1))


def statistician(state: State, rng: Random) -> int:
    """Adaptive: fits a line to the rival's bids, and tops its forecast unless that is too dear."""
    hand, stake = hand_and_stake(state)
    rival = both_seats(state)[1]["seat"]
    seen = [(1, 3), (8, 10)]
    seen += [(abs(past["stake"]), past["bids"][rival]) for past in state["rounds"]]
    slope, intercept = linear_regression([size for size, _ in seen], [bid for _, bid in seen])
    card = top_or_concede(hand, intercept + slope * abs(stake) + rng.gauss(0, 0.7))
    return card if card <= 2 * abs(stake) + 3 else hand[0]


HELD_OUT: tuple[Callable[[State, Random], int], ...] = (
    top_heavy,
    storm_shy,
    late_spender,
    bluffer,
    bargain_hunter,
    dreamer,
    historian,
    statistician,
)
