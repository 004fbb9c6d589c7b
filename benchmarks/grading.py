"""How many times more games wins need than `lantern-bot check --grade`, to tell two bots apart.

python -m benchmarks.grading

Against `perfect`, what a bot's bids give away and what it scores under a half have the same mean.
So the games that each needs are as their variances.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean, stdev, variance

from bots.league.grading import PLAYERS, graded_bids
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.strategies import STRATEGIES
from matches.game.table import offline_table

BOTS = ("random", "rank-match", "counter", "house")


def play(bot: str, number: int) -> tuple[float, float]:
    """What it scored under a half, and what its bids gave away."""
    rng = Random(number)
    game = Game.deal(len(PLAYERS), shuffled_deck(rng))
    while not game.is_over:
        table = offline_table(game, PLAYERS)
        game = game.play_round(
            [
                STRATEGIES[name].choose(state_for(table, seat), rng)
                for seat, name in enumerate((bot, "perfect"))
            ]
        )
    score = (0 in game.winners) / len(game.winners)
    return 0.5 - score, sum(bid.cost for bid in graded_bids(game, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print("Bot         By wins, with its spread    By grade, with its spread   Times the games")
    with ProcessPoolExecutor() as pool:
        for bot in BOTS:
            both = list(zip(*pool.map(partial(play, bot), range(games)), strict=True))
            figures = "".join(f"{fmean(each):7.1%}{stdev(each):9.1%}{'':12}" for each in both)
            print(f"{bot:12}{figures}{variance(both[0]) / variance(both[1]):.1f}", flush=True)


if __name__ == "__main__":
    main()
