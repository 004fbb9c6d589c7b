"""Each seat's chance of winning, from public facts alone.

The rest of the match is played out many times, on shuffled prizes. In each ending a seat follows
one habit, drawn according to how well that habit explains the seat's bids so far.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from matches.game.rules import CARDS, PRIZES, Game
from matches.game.strategies.fixed import rank
from matches.game.strategies.house import worth
from replay.study.certainty import Position, may_lose, may_win

ENDINGS = 2_000

STAKES = range(sum(min(prize, 0) for prize in PRIZES), sum(max(prize, 0) for prize in PRIZES) + 1)
# A habit aims at a card for each stake, and keeps to its aim more or less firmly.
AIMS = [[scale(stake) + shift for stake in STAKES] for scale in (rank, worth) for shift in (0, 1)]
FIRMNESS = (0, 0.3, 0.7, 1.5, 4)
LIKING = np.exp(-np.multiply.outer(FIRMNESS, abs(np.subtract.outer(AIMS, CARDS)))).reshape(
    -1, len(STAKES), len(CARDS)
)
"""LIKING[habit, stake, card]: a card in hand is played in proportion to it."""


def chances_through(games: Sequence[Game], rng: Random) -> list[list[float]]:
    generator = np.random.default_rng(rng.getrandbits(64))
    return [win_chances(game, generator) for game in games]


def win_chances(game: Game, rng: np.random.Generator) -> list[float]:
    """Between rounds. Exactly 0 or 1 only if no ending says otherwise; a shared win is a win."""
    position = Position.of(game)
    beliefs = [_belief_about(game, seat) for seat in range(len(game.hands))]
    scores = _play_endings(position, beliefs, rng)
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


def _belief_about(game: Game, seat: int) -> NDArray[np.float64]:
    belief, held = np.ones(len(LIKING)), np.ones(len(CARDS))
    for resolved in game.rounds:
        liking, played = LIKING[:, STAKES.index(resolved.stake)] * held, resolved.bids[seat] - 1
        belief *= liking[:, played] / liking.sum(axis=1)
        held[played] = 0
    belief /= belief.sum()
    return belief


def _play_endings(
    position: Position, beliefs: Sequence[NDArray[np.float64]], rng: np.random.Generator
) -> NDArray[np.int64]:
    """The final scores. Arrays run (seat, ending), and then card."""
    habits = np.array([rng.choice(len(LIKING), ENDINGS, p=belief) for belief in beliefs])
    held = np.array([np.isin(CARDS, hand) for hand in position.hands])[:, None]
    scores = np.tile(np.array(position.scores)[:, None], ENDINGS)
    pot = np.full(ENDINGS, position.pot)
    for prize in rng.permuted(np.tile(position.prizes, (ENDINGS, 1)), axis=1).T:
        stake = pot + prize
        running = (LIKING[habits, stake - STAKES[0]] * held).cumsum(axis=2)
        bids = (running <= rng.random((*habits.shape, 1)) * running[..., -1:]).sum(axis=2) + 1
        held = held & (bids[..., None] != CARDS)
        unique = (bids[:, None] == bids).sum(axis=1) == 1
        strength = np.where(stake >= 0, bids, CARDS[-1] + 1 - bids) * unique
        scores += stake * (unique & (strength == strength.max(axis=0)))
        pot = np.where(unique.any(axis=0), 0, stake)
    return scores
