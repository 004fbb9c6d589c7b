"""Sensible two-seat opponents that the master is tuned on."""

from collections.abc import Callable
from random import Random
from statistics import fmean

from benchmarks.strategies.tactics import both_seats, place_by_size, top_or_concede
from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake, nearest, rank


def budgeter(state: State, rng: Random) -> int:
    """Spends the same share of its cards' total as the stake is of the points left."""
    hand, stake = hand_and_stake(state)
    points = abs(stake) + sum(map(abs, state["prizes_left"]))
    return nearest(hand, sum(hand) * abs(stake) / max(points, 1) * rng.uniform(0.75, 1.25))


def big_game_hunter(state: State, rng: Random) -> int:
    """Throws a low card at small stakes, and one of its best at the rest."""
    hand, stake = hand_and_stake(state)
    return rng.choice(hand[-3:] if abs(stake) >= 4 else hand[:3])


def sacrificer(state: State, rng: Random) -> int:
    """Concedes the top prize with its worst card, to overbid on all the others."""
    hand, stake = hand_and_stake(state)
    return hand[0] if stake == 8 else nearest(hand, abs(stake) + rng.triangular(2, 6))


def score_watcher(state: State, rng: Random) -> int:
    """Bids up when behind, and saves when ahead."""
    hand, stake = hand_and_stake(state)
    me, rival = both_seats(state)
    return nearest(hand, rank(abs(stake)) + (rival["score"] - me["score"]) / 5 + rng.gauss(-1, 1))


def card_counter(state: State, rng: Random) -> int:
    """Guesses which of its cards the rival has kept for this stake, and tops it if it can."""
    hand, stake = hand_and_stake(state)
    return top_or_concede(hand, both_seats(state)[1]["hand"][place_by_size(state, stake)])


def tracker(state: State, rng: Random) -> int:
    """Adaptive: learns how far the rival bids from a stake's rank, and bids just above that."""
    hand, stake = hand_and_stake(state)
    rival = both_seats(state)[1]["seat"]
    offsets = [past["bids"][rival] - rank(past["stake"]) for past in state["rounds"]]
    return top_or_concede(hand, rank(stake) + fmean([0, *offsets]) + rng.uniform(-0.5, 0.5))


def sore_loser(state: State, rng: Random) -> int:
    """Adaptive: raises its bids each time it is outbid, and eases off when it wins."""
    hand, stake = hand_and_stake(state)
    me, rival = (seat["seat"] for seat in both_seats(state))
    temper = sum(1 if past["bids"][me] <= past["bids"][rival] else -0.7 for past in state["rounds"])
    return nearest(hand, 1.3 * abs(stake) + 1 + temper + rng.uniform(-1, 1))


def moody(state: State, rng: Random) -> int:
    """Plays like a different one of the others each round."""
    return rng.choice([budgeter, big_game_hunter, sacrificer, card_counter, tracker])(state, rng)


def newcomer(state: State, rng: Random) -> int:
    """The first plan that a thoughtful player has: the nth best card for the nth biggest stake.

    It is the yardstick for `house`.
    """
    hand, stake = hand_and_stake(state)
    return hand[place_by_size(state, stake)]


PRACTICE: tuple[Callable[[State, Random], int], ...] = (
    budgeter,
    big_game_hunter,
    sacrificer,
    score_watcher,
    card_counter,
    tracker,
    sore_loser,
    moody,
)
