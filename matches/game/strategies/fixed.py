"""The three fixed strategies: yardsticks for the others."""

from bisect import bisect
from random import Random

from matches.game.state import State


def rank(stake: int) -> int:
    """The card that a stake is worth: 1 for −3, up to 11 for +8."""
    return max(1, min(11, stake + 3 if stake > 0 else stake + 4))


def nearest(hand: list[int], aim: float) -> int:
    """The card of a sorted hand that is nearest to `aim`; the lower of two equally near."""
    above = bisect(hand, aim)
    if above in (0, len(hand)):
        return hand[-1 if above else 0]
    lower, higher = hand[above - 1], hand[above]
    return lower if aim - lower <= higher - aim else higher


def hand_and_stake(state: State) -> tuple[list[int], int]:
    you, stake = state["you"], state["stake"]
    if you is None or stake is None:
        raise ValueError("A strategy needs a seat's view of a match in play.")
    return you["hand"], stake


def random_card(state: State, rng: Random) -> int:
    hand, _ = hand_and_stake(state)
    return rng.choice(hand)


def rank_match(state: State, rng: Random) -> int:
    hand, stake = hand_and_stake(state)
    return nearest(hand, rank(stake))


def counter(state: State, rng: Random) -> int:
    hand, stake = hand_and_stake(state)
    wanted = min(rank(stake) + 1, 11)
    return wanted if wanted in hand else rng.choice(hand)
