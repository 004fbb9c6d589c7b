"""How good each bid was, knowing only what its seat knew. Chances run from 0 to 1."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from matches.game.rules import Game
from matches.game.words import signed

SMALLEST_MISTAKE = 0.01


SLIGHT = 0.05
"""Chances that are closer than this are alike."""


class Grade(TypedDict):
    """One seat's view of one round, as it is stored. The lists run over its hand."""

    value: float
    """The chance after a best card."""
    cards: list[float]
    """The chance after each card."""
    mix: list[float]
    """How often perfect play bids each. Empty where the chances are estimates."""
    noise: list[float]
    """How much of each card's cost could be the luck of a sample."""
    settled: bool


class Options(NamedTuple):
    hand: Sequence[int]
    grade: Grade

    @property
    def mix(self) -> dict[int, float]:
        return dict(zip(self.hand, self.grade["mix"], strict=False))

    def chance(self, card: int) -> float:
        return self.grade["cards"][self.hand.index(card)]

    def cost(self, card: int) -> float:
        return max(0, self.grade["value"] - self.chance(card))

    def is_mistake(self, card: int) -> bool:
        noise = self.grade["noise"][self.hand.index(card)]
        return not self.mix.get(card) and self.cost(card) - noise >= SMALLEST_MISTAKE

    @property
    def good(self) -> list[int]:
        return [card for card in self.hand if not self.is_mistake(card)]

    @property
    def best(self) -> int:
        """The card that perfect play likes most, or the best by estimate."""
        return max(self.hand, key=lambda card: self.mix.get(card, self.chance(card)))

    @property
    def matters(self) -> bool:
        return len(self.good) < len(self.hand)


def points(chance: float) -> int:
    return round(100 * chance)


def why_worse(worse: int, better: int, game: Game, their_mix: Mapping[int, float]) -> str:
    """In the open round of a two-seat game."""
    stake = game.stake
    wins = f"{'takes' if stake >= 0 else 'dodges'} the {signed(stake)}"
    (worse_wins, worse_ties), (better_wins, better_ties) = (
        (sum(share for bid, share in their_mix.items() if bid < card), their_mix.get(card, 0))
        for card in (worse, better)
    )
    if worse > better:
        later = max(game.deck[game.round :], key=lambda prize: (abs(prize), prize))
        need = f"the {signed(later)} still to come" if abs(later) > abs(stake) else "later"
        if worse_wins - better_wins > SLIGHT:
            gain = f"The {worse} {wins} more often than the {better}"
            reason = f"{gain}, but not by enough to give up a card that is needed for {need}"
        elif better_wins > SLIGHT:
            reason = f"The {better} {wins} about as often as the {worse}, which it saves for {need}"
        else:
            lost = f"Against perfect play the {worse} {_how_often(worse_wins)} {wins}"
            reason = f"{lost}, so spend the {better} and keep the {worse} for {need}"
    elif better_wins - worse_wins > SLIGHT:
        reason = (
            f"Against perfect play the {better} {_share(better_wins, wins)}, and the {worse} "
            f"{_share(worse_wins, 'does')}; here that is worth the higher card"
        )
    elif better_ties - worse_ties > SLIGHT:
        reason = (
            f"The {better} {_share(better_ties, 'ties with a perfect opponent')}, which keeps "
            f"the {signed(stake)} in the pot; the {worse} mostly loses it"
        )
    else:
        reason = (
            f"The two fare alike in this round, but the {worse} is the better one to keep "
            "against the cards that they hold"
        )
    return f"{reason}."


def _share(chance: float, does: str) -> str:
    """A word stands between a stake and a percentage, which would otherwise read as one number."""
    certain = {0: f"never {does}", 100: f"always {does}"}
    return certain.get(points(chance), f"{does} in {points(chance)}% of games")


def _how_often(chance: float) -> str:
    return "hardly ever" if points(chance) else "never"
