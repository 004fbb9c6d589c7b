"""What each bid of a game cost, by the two-seat solution. Chances run from 0 to 1."""

from bots.solving import solve
from matches.game.grades import Grade, GradedCard, Options
from matches.game.rules import Game
from matches.game.secrecy import state_for
from matches.game.table import Player, offline_table

MOST_SUGGESTIONS = 3
PLAYERS = (Player("", "agent"),) * 2


class GradedBid(GradedCard):
    """A chance is against a perfect opponent, and counts a draw as half a win."""

    is_costly = GradedCard.is_mistake

    @property
    def best_chance(self) -> float:
        return self.options.grade["value"]

    @property
    def better(self) -> list[int]:
        """Cards that perfect play bids here, its favourite first."""
        mix = self.options.mix
        return sorted(filter(mix.get, mix), key=lambda card: -mix[card])[:MOST_SUGGESTIONS]


def graded_bids(game: Game, seat: int) -> list[GradedBid]:
    bids, position = [], Game.deal(len(PLAYERS), game.deck)
    for resolved in game.rounds:
        solution = solve(state_for(offline_table(position, PLAYERS), seat))
        cards, mix = list(solution.cards.values()), list(solution.mix.values())
        options = Options(position.hands[seat], Grade(value=solution.value, cards=cards, mix=mix))
        bids.append(GradedBid(resolved.stake, resolved.bids[seat], options))
        position = position.play_round(resolved.bids)
    return bids
