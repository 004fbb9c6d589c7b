"""One sentence on why a card is worse than another, from what a perfect opponent does to each."""

from collections.abc import Mapping

from matches.game.rules import Game
from matches.game.words import signed
from replay.study.grades import points

SLIGHT = 0.05
"""Chances that are closer than this are alike."""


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
