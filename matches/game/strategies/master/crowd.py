"""Three or four seats: try each card in many imagined endings, and play one that wins most."""

from random import Random

import numpy as np

from matches.game.arrays import Floats
from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake
from matches.game.strategies.master import styles
from matches.game.strategies.master.endings import play_endings

IMAGINED_BIDS = 80_000
"""The work for one move. A count and not a time, so that a seed repeats a game."""
MOST_ENDINGS = 600
OWN_STYLE = int(np.argmax((styles.SCALE == styles.BY_SIZE_AMONG_REST) & (styles.SHIFT == 0)))
"""How it imagines its own later bids: bigger cards for bigger stakes, with no noise."""


def choose(state: State, seat: int, rng: Random) -> int:
    hand, _ = hand_and_stake(state)
    chances = prospects(state, seat, np.random.default_rng(rng.getrandbits(64)))
    return hand[int(chances.argmax())]


def prospects(state: State, me: int, rng: np.random.Generator) -> Floats:
    """For each card in hand, roughly the chance of winning after playing it."""
    hand, stake = hand_and_stake(state)
    seats = state["seats"]
    endings = min(MOST_ENDINGS, IMAGINED_BIDS // (len(seats) * len(hand) ** 2))

    style = np.full((len(seats), endings), OWN_STYLE)
    for seat in range(len(seats)):
        if seat != me:
            style[seat] = styles.draw_styles(state["rounds"], seat, endings, rng)
    later = rng.permuted(np.tile(np.array(state["prizes_left"], dtype=int), (endings, 1)), axis=1)
    decks = np.insert(later, 0, stake - state["pot"], axis=1)
    hands, so_far = [seat["hand"] for seat in seats], [seat["score"] for seat in seats]
    scores = play_endings(hands, so_far, state["pot"], decks, style, rng, trying=me).scores

    lead = scores[me] - np.delete(scores, me, axis=0).max(axis=0)
    # A soft step: near misses tell cards apart in fewer endings than wins alone would.
    chances: Floats = (1 + np.tanh(lead / 3)).mean(axis=1) / 2
    return chances
