"""Chances and grades at three or four seats, from public facts alone.

The rest of the match is played out many times, on shuffled prizes, as the master imagines it: in
each ending a seat keeps to one style, drawn by how well it explains the seat's bids so far.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from matches.game.arrays import Ints
from matches.game.rules import Game
from matches.game.secrecy import round_state
from matches.game.strategies.master.endings import final_scores
from matches.game.strategies.master.styles import draw_styles
from replay.review.certainty import Position, may_lose, may_win
from replay.review.grades import Grade

ENDINGS = 2_000


ENDINGS_A_CARD = 1_500
STANDARD_ERRORS = 3
"""More than the usual two, since the best card is itself the luckiest of up to eleven."""


def chances_through(games: Sequence[Game], rng: Random) -> list[list[float]]:
    generator = np.random.default_rng(rng.getrandbits(64))
    return [win_chances(game, generator) for game in games]


def win_chances(game: Game, rng: np.random.Generator) -> list[float]:
    """Between rounds. Exactly 0 or 1 only if no ending says otherwise; a shared win is a win."""
    position = Position.of(game)
    scores = _play_endings(game, position, rng)
    chances = []
    for seat, wins in enumerate((scores == scores.max(axis=0)).sum(axis=1).tolist()):
        if wins == 0 and not may_win(position, seat):
            chances.append(0.0)
        elif wins == ENDINGS and not may_lose(position, seat):
            chances.append(1.0)
        else:
            # Half a win and half a loss keep an open result off 0 and 1.
            chances.append((wins + 0.5) / (ENDINGS + 1))
    # Before any bid the seats are alike, and a difference would be the luck of the sample.
    return chances if game.rounds else [sum(chances) / len(chances)] * len(chances)


def _play_endings(game: Game, position: Position, rng: np.random.Generator) -> Ints:
    """The final scores, by seat and ending."""
    rounds = [round_state(resolved) for resolved in game.rounds]
    style = np.array([draw_styles(rounds, seat, ENDINGS, rng) for seat in range(len(game.hands))])
    decks = rng.permuted(np.tile(np.array(position.prizes, dtype=int), (ENDINGS, 1)), axis=1)
    return final_scores(position.hands, position.scores, position.pot, decks, style, rng)[:, 0]


def grade_of(game: Game, seat: int, is_settled: bool, rng: np.random.Generator) -> Grade:
    """In the open round. The seat then keeps to its own style, as in the chances of winning."""
    rounds = [round_state(resolved) for resolved in game.rounds]
    style = np.array(
        [draw_styles(rounds, each, ENDINGS_A_CARD, rng) for each in range(len(game.hands))]
    )
    to_come = np.array(sorted(game.deck[game.round :]), dtype=int)
    decks = np.insert(
        rng.permuted(np.tile(to_come, (ENDINGS_A_CARD, 1)), axis=1), 0, game.prize, axis=1
    )
    scores = final_scores(game.hands, game.scores, game.pot, decks, style, rng, trying=seat)

    wins = (scores[seat] == scores.max(axis=0)).astype(float)
    chances = wins.mean(axis=1)
    noise = STANDARD_ERRORS * (wins[chances.argmax()] - wins).std(axis=1) / ENDINGS_A_CARD**0.5
    return {
        "value": round(float(chances.max()), 4),
        "cards": chances.round(4).tolist(),
        "mix": [],
        "noise": noise.round(4).tolist(),
        "settled": is_settled,
    }
