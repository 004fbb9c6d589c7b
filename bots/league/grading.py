"""What each bid of a game cost, by the two-seat solution. Chances run from 0 to 1."""

from typing import NamedTuple

from bots.solving import solve
from matches.game.grades import SMALLEST_MISTAKE
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table

MOST_SUGGESTIONS = 3
PLAYERS = (Player("", "agent"),) * 2


class GradedBid(NamedTuple):
    """A chance is against a perfect opponent, and counts a draw as half a win."""

    best_chance: float
    chance: float
    better: list[int]
    """Cards that perfect play bids here, its favourite first."""

    @property
    def cost(self) -> float:
        return max(0, self.best_chance - self.chance)

    @property
    def is_costly(self) -> bool:
        return self.cost >= SMALLEST_MISTAKE


def graded_bids(game: Game, seat: int) -> list[GradedBid]:
    bids, position = [], Game.deal(len(PLAYERS), game.deck)
    for resolved in game.rounds:
        solution = solve(state_for(offline_table(position, PLAYERS), seat))
        better = sorted(filter(solution.mix.get, solution.mix), key=lambda c: -solution.mix[c])
        chance = solution.cards[resolved.bids[seat]]
        bids.append(GradedBid(solution.value, chance, better[:MOST_SUGGESTIONS]))
        position = position.play_round(resolved.bids)
    return bids
