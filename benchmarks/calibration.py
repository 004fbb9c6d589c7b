"""Are the review's estimates honest? Of seats rated about 70%, about 70% should go on to win.

    python -m benchmarks.calibration [--matches N] [--seed S]

Two seats need no estimate, so it plays three and four.
Each seat of each match draws one of the house strategies, unknown to the estimate. Every seat is
rated in each of rounds 1 to 10, by the card that it bid. Exactly 0 and 100% are counted apart.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from matches.game.grades import Options
from matches.game.rules import MAX_SEATS, MIN_SEATS, Game, shuffled_deck
from matches.game.simulation import Contestant, play_game
from matches.game.strategies import STRATEGIES
from matches.game.table import Player
from replay.review.sampled import Sample

FIELD = [
    Contestant(Player(name, "bot"), each.choose)
    for name, each in STRATEGIES.items()
    if name != "perfect"  # at these tables it is the master again
]
BANDS = [
    "exactly 0",
    "under 5%",
    *(f"{middle - 5} to {middle + 5}%" for middle in range(10, 100, 10)),
    "over 95%",
    "exactly 100%",
]


class Rating(NamedTuple):
    chance: float
    won: bool

    @property
    def band(self) -> str:
        return BANDS[0 if self.chance == 0 else 1 + round(10 * self.chance) + (self.chance == 1)]


def rate_matches(
    seats: int, matches: int, seed: int, field: Sequence[Contestant] = FIELD
) -> Iterator[Rating]:
    for number in range(matches):
        rng = Random(f"{seed} {seats} {number}")
        ended = play_game(rng.choices(field, k=seats), shuffled_deck(rng), rng)
        game, generator = Game.deal(seats, ended.deck), np.random.default_rng(rng.getrandbits(64))
        for resolved in ended.rounds[:-1]:
            for seat, card in enumerate(resolved.bids):
                options = Options(game.hands[seat], Sample(game, seat, generator).grade)
                yield Rating(options.chance(card), seat in ended.winners)
            game = game.play_round(resolved.bids)


def describe(ratings: Sequence[Rating]) -> str:
    if not ratings:
        return "none"
    rated, won = map(fmean, zip(*ratings, strict=True))
    return f"{rated:.1%} / {won:.1%} ({len(ratings):,})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the calibration of the win chances.")
    parser.add_argument("--matches", type=int, default=500, help="at each number of seats")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    columns: dict[str, defaultdict[str, list[Rating]]] = {}
    for seats in range(MIN_SEATS + 1, MAX_SEATS + 1):
        column = columns[f"{seats} seats"] = defaultdict(list)
        for rating in rate_matches(seats, options.matches, options.seed):
            column[rating.band].append(rating)

    print("Each cell: the mean rating / the share that won (the number of ratings)\n")
    print("| Rated |", " | ".join(columns), "|")
    print("| --- " * (1 + len(columns)) + "|")
    for band in BANDS:
        print(f"| {band} |", " | ".join(describe(each[band]) for each in columns.values()), "|")


if __name__ == "__main__":
    main()
