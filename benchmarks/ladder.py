"""python -m benchmarks.ladder [anchors | order | diets]: do the ratings measure strength?"""

import argparse
import math
import os
import tempfile
from datetime import UTC, datetime
from itertools import combinations
from random import Random
from statistics import correlation, fmean, median

import django

from benchmarks.strategies.held_out import HELD_OUT
from benchmarks.strategies.practice import PRACTICE
from bots.balance import contestant
from matches.game.rules import shuffled_deck
from matches.game.simulation import Contestant, play_game
from matches.game.state import State
from matches.game.strategies import STRATEGIES
from matches.game.table import Player

os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=tempfile.mkdtemp())
django.setup()

from lobby.agents import ladder  # noqa: E402
from lobby.ratings import skill  # noqa: E402
from lobby.ratings.models import Rating  # noqa: E402

BOTS = 20
MATCHES = 50
GAMES_A_PAIR = {"master": 200, "perfect": 100}
# The lead at which the rating model expects odds of e to 1, between two settled ratings.
POINTS_A_LOGIT = 25 * math.sqrt(2) * skill.MODEL.beta

Rated = tuple[Contestant, Rating]


def score(one: Contestant, other: Contestant, games: int, rng: Random) -> float:
    """Wins plus half the draws, as a share."""
    places = [play_game([one, other], shuffled_deck(rng), rng).places for _ in range(games)]
    return fmean((1 + second - first) / 2 for first, second in places)


def anchors(rng: Random) -> None:
    """The Bradley-Terry fit of the house bots' round robin, with Normal at 1500"""
    scores = {}
    for one, other in combinations(STRATEGIES, 2):
        games = GAMES_A_PAIR.get(other, 2000)
        scores[one, other] = score(contestant(one), contestant(other), games, rng)
        scores[other, one] = 1 - scores[one, other]
        print(f"  {one} scores {scores[one, other]:.1%} against {other}", flush=True)
    odds = dict.fromkeys(STRATEGIES, 1.0)
    for _ in range(1000):
        for name in odds:
            others = [other for other in odds if other != name]
            won = sum(scores[name, other] for other in others)
            odds[name] = won / sum(1 / (odds[name] + odds[other]) for other in others)
    for name, each in odds.items():
        print(f"  {name}: {1500 + POINTS_A_LOGIT * math.log(each / odds['house']):.0f}")


def order(rng: Random) -> None:
    """Rank correlation of a ladder's ratings with a round robin of 200 games a pair"""
    for name, spread in (("wide", 2), ("close", 1)):
        bots, true = field(spread), [0.0] * BOTS
        for one, other in combinations(range(BOTS), 2):
            share = score(bots[one], bots[other], 200, rng)
            true[one], true[other] = true[one] + share, true[other] + 1 - share
        found = sorted(correlation(ranks(true), ranks(climb(bots, rng))) for _ in range(5))
        print(f"  {name}, scoring {min(true) / (BOTS - 1):.0%} to {max(true) / (BOTS - 1):.0%}")
        print(f"    five ladders: median {median(found):.2f} ({found[0]:.2f} to {found[-1]:.2f})")


def field(spread: int) -> list[Contestant]:
    """The master's opponents in turn, each more careless than the last.

    A close field ends at random play. A wide one goes on, to bots that have the game backwards.
    """
    plans = [*PRACTICE, *HELD_OUT]

    def bot(number: int) -> Contestant:
        def choose(state: State, rng: Random) -> int:
            hand, care = state["you"]["hand"] if state["you"] else [], 1 - spread * number / BOTS
            if rng.random() > abs(care):
                return rng.choice(hand)
            card = plans[number % len(plans)](state, rng)
            return card if care > 0 else hand[-1 - hand.index(card)]

        return Contestant(Player(f"Bot {number}", "agent"), choose)

    return [bot(number) for number in range(BOTS)]


def climb(bots: list[Contestant], rng: Random) -> list[float]:
    """The server's own pairing and rating, until each has played its matches."""
    rated = [(bot, Rating(pk=number + 1)) for number, bot in enumerate(bots)]
    while due := [each for each in rated if each[1].matches < MATCHES]:
        first, *rivals = sorted(due, key=lambda each: (each[1].matches, rng.random()))
        choice = ladder.choose_opponent(first[1].points, [r.points for _, r in rivals], rng)
        play_rated(first, house_bot(choice) if isinstance(choice, str) else rivals[choice], rng)
    return [rating.mu for _, rating in rated]


def diets(rng: Random) -> None:
    """The rating after 60 matches against one house bot, as the mean of five careers"""
    for name in ("rank-match", "counter"):
        ratings = {}
        for diet in ladder.HOUSE_BOTS:
            careers = [Rating(pk=1) for _ in range(5)]
            for rating in careers * 60:
                play_rated((contestant(name), rating), house_bot(diet), rng)
            ratings[diet] = round(fmean(rating.points for rating in careers))
        offered = [ratings[diet] for diet in ratings if STRATEGIES[diet].difficulty]
        spreads = [max(some) - min(some) for some in (offered, ratings.values())]
        print(f"  a bot that plays {name}: {ratings}")
        print("    spread over Easy, Normal and Hard {}, and over all five {}".format(*spreads))


def house_bot(strategy: str) -> Rated:
    return contestant(strategy), Rating(pk=-1, strategy=strategy)


def play_rated(one: Rated, other: Rated, rng: Random) -> None:
    places = play_game([one[0], other[0]], shuffled_deck(rng), rng).places
    results = [skill.Result(seat, places[seat], each[1]) for seat, each in enumerate((one, other))]
    skill.rate(results, datetime.now(UTC))


def ranks(values: list[float]) -> list[int]:
    return [sorted(values).index(value) for value in values]


if __name__ == "__main__":
    parts = {part.__name__: part for part in (anchors, order, diets)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ladder")
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for name in [chosen] if chosen else parts:
        print(parts[name].__doc__)
        parts[name](Random(1))
