"""The grades at three or four seats: each card is tried in the same imagined endings."""

import numpy as np

from matches.game.rules import Game
from matches.game.secrecy import round_state
from matches.game.strategies.master.endings import final_scores
from matches.game.strategies.master.styles import draw_styles
from replay.study.grades import Grade

ENDINGS = 1_500
STANDARD_ERRORS = 3
"""More than the usual two, since the best card is itself the luckiest of up to eleven."""


def grade_of(game: Game, seat: int, is_settled: bool, rng: np.random.Generator) -> Grade:
    """In the open round. The seat then keeps to its own style, as in the chances of winning."""
    rounds = [round_state(resolved) for resolved in game.rounds]
    style = np.array([draw_styles(rounds, each, ENDINGS, rng) for each in range(len(game.hands))])
    to_come = np.array(sorted(game.deck[game.round :]), dtype=int)
    decks = np.insert(rng.permuted(np.tile(to_come, (ENDINGS, 1)), axis=1), 0, game.prize, axis=1)
    scores = final_scores(game.hands, game.scores, game.pot, decks, style, rng, trying=seat)

    wins = (scores[seat] == scores.max(axis=0)).astype(float)
    chances = wins.mean(axis=1)
    noise = STANDARD_ERRORS * (wins[chances.argmax()] - wins).std(axis=1) / ENDINGS**0.5
    return {
        "value": round(float(chances.max()), 4),
        "cards": chances.round(4).tolist(),
        "mix": [],
        "noise": noise.round(4).tolist(),
        "settled": is_settled,
    }
