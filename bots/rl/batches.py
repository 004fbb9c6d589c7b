"""`observe` and the quick house strategies, for many games at once."""

from collections.abc import Callable

import numpy as np

from bots.rl.observations import MOST_POINTS, PRIZE, SEAT_SIZE, SIZE, TABLE_SIZE, Observation
from matches.game.arrays import BIT, HOLDS, SORTED, Floats, Games, Ints
from matches.game.rules import CARDS, PRIZES, ROUNDS
from matches.game.strategies.fixed import rank
from matches.game.strategies.house import CROWD_NOISE, NOISE, worth
from matches.game.strategies.master.styles import AIMS, NEAREST, STAKES

# A set of prizes is a mask too, since there are as many prizes as cards.
FLAGS = HOLDS.astype(np.float32)
MASKS = HOLDS.astype(np.int8)
SIZES = HOLDS.sum(axis=1)
RANKS = np.array([rank(stake) for stake in STAKES])
WORTHS = np.array([worth(stake) for stake in STAKES])
PRIZE_VALUES = HOLDS @ np.array(PRIZES)

QuickStrategy = Callable[[Ints, Ints, int, np.random.Generator], Ints]
"""From hands, stakes and the number of seats to cards."""


def observe_all(games: Games, to_come: Ints, seat: int) -> Observation:
    """`to_come` runs (round, game) from the open round on. Each is a prize's mask, or else 0."""
    seen = np.zeros((len(games.pot), SIZE), np.float32)
    pot, stake, played = range(TABLE_SIZE - 3, TABLE_SIZE)
    prize, unplayed = to_come[0], to_come.sum(axis=0)
    seen[:, PRIZE] = FLAGS[prize]
    seen[:, PRIZE.stop : pot] = FLAGS[unplayed - prize]
    seen[:, pot] = games.pot / MOST_POINTS
    seen[:, stake] = (games.pot + PRIZE_VALUES[prize]) * (prize > 0) / MOST_POINTS
    seen[:, played] = (ROUNDS - SIZES[unplayed]) / ROUNDS
    seats = len(games.hands)
    for place in range(seats):
        shown, start = (seat + place) % seats, TABLE_SIZE + place * SEAT_SIZE
        seen[:, start] = 1
        seen[:, start + 1] = games.scores[shown] / MOST_POINTS
        seen[:, start + 2 : start + SEAT_SIZE] = FLAGS[games.hands[shown]]
    return {"observation": seen, "action_mask": MASKS[games.hands[seat]]}


def any_card(hands: Ints, rng: np.random.Generator) -> Ints:
    cards: Ints = SORTED[hands, (rng.random(len(hands)) * SIZES[hands]).astype(int)]
    return cards


def if_held(cards: Ints, hands: Ints, rng: np.random.Generator) -> Ints:
    """Those cards, with a random one in place of each that is spent."""
    is_held = hands & BIT[cards] > 0
    return cards if is_held.all() else np.where(is_held, cards, any_card(hands, rng))


def _nearest(hands: Ints, aims: Floats | Ints) -> Ints:
    """Of two cards equally near, the lower."""
    step = np.clip(np.ceil(2 * (aims - CARDS[0])) - 1, 0, len(AIMS) - 1).astype(int)
    cards: Ints = NEAREST[hands, step]
    return cards


def _random(hands: Ints, stakes: Ints, seats: int, rng: np.random.Generator) -> Ints:
    return any_card(hands, rng)


def _rank_match(hands: Ints, stakes: Ints, seats: int, rng: np.random.Generator) -> Ints:
    return _nearest(hands, RANKS[stakes - STAKES[0]])


def _counter(hands: Ints, stakes: Ints, seats: int, rng: np.random.Generator) -> Ints:
    return if_held(np.minimum(RANKS[stakes - STAKES[0]] + 1, CARDS[-1]), hands, rng)


def _house(hands: Ints, stakes: Ints, seats: int, rng: np.random.Generator) -> Ints:
    aims = WORTHS[stakes - STAKES[0]]
    if seats == 2:
        return _nearest(hands, rng.normal(aims, NOISE))
    highest = SORTED[hands, SIZES[hands] - 1]
    return _nearest(hands, rng.normal(np.minimum(aims, highest), CROWD_NOISE))


QUICK_STRATEGIES: dict[str, QuickStrategy] = {
    "random": _random,
    "rank-match": _rank_match,
    "counter": _counter,
    "house": _house,
}
