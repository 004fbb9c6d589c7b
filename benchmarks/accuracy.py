"""Does a review's accuracy follow skill?

    python -m benchmarks.accuracy [--only SEATS] [--matches N] [--against STRATEGY]

At two seats each player has its own matches against one opponent. At four, all but `perfect` share
a table. The figure is the mean of the accuracies that reviews show.
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, stdev

from bots.balance import contestant
from matches.game.playback import Playback
from matches.game.rules import shuffled_deck
from matches.game.secrecy import state_for
from matches.game.simulation import Contestant, play_game
from matches.game.state import State
from matches.game.strategies import STRATEGIES
from matches.game.strategies.fixed import hand_and_stake
from matches.game.table import Player, offline_table
from replay.review.estimates import estimate
from replay.review.scorecard import scorecard_of


def backwards(state: State, rng: Random) -> int:
    """Its lowest card on stakes above +4, and otherwise its highest."""
    hand, stake = hand_and_stake(state)
    return hand[0 if stake > 4 else -1]


WORST = Contestant(Player("worst", "bot"), backwards)


def accuracies(table: Sequence[Contestant], matches: int) -> Iterator[list[float | None]]:
    """For each match, by seat."""
    for number in range(matches):
        rng = Random(f"accuracy {number}")
        game = play_game(table, shuffled_deck(rng), rng)
        public = state_for(offline_table(game, tuple(each.player for each in table)), None)
        public["code"] = str(number)  # which seeds the estimates
        games, estimates = Playback(public).games, estimate(public)
        yield [scorecard_of(games, estimates, seat).accuracy for seat in range(len(table))]


def report(player: Contestant, shown: Sequence[float | None]) -> None:
    given = [each for each in shown if each is not None]
    margin = 1.96 * stdev(given) / len(given) ** 0.5
    row = f"{player.player.name:8} {fmean(given):6.1%} ± {margin:.1%}"
    print(f"  {row}, in the {len(given)} matches that gave one", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy")
    parser.add_argument("--only", type=int, choices=(2, 4), help="one size of table")
    parser.add_argument("--matches", type=int, default=200, help="for each player (200)")
    parser.add_argument("--against", choices=STRATEGIES, default="house", help="at two seats")
    options = parser.parse_args()
    if options.matches < 5:
        parser.error("--matches must be 5 or more")
    field = [WORST, *map(contestant, ("random", "house", "master"))]
    if options.only != 4:
        print(f"Two seats, against {options.against}")
        for player in (*field, contestant("perfect")):
            rows = accuracies([player, contestant(options.against)], options.matches)
            report(player, [own for own, _ in rows])
    if options.only != 2:
        print("Four seats")
        by_seat = zip(*accuracies(field, options.matches), strict=True)
        for player, shown in zip(field, by_seat, strict=True):
            report(player, shown)


if __name__ == "__main__":
    main()
