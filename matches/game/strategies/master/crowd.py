"""Three or four seats: try each card in many imagined endings, and play one that wins most."""

from random import Random

import numpy as np

from matches.game.state import State
from matches.game.strategies.fixed import hand_and_stake
from matches.game.strategies.master import styles
from matches.game.strategies.master.hands import BIT, Floats, Ints, mask_of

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
    """For each card in hand, roughly the chance of winning after playing it.

    Arrays run (seat, card tried, ending). Every card meets the same decks, styles and luck.
    """
    hand, opening_stake = hand_and_stake(state)
    seats = state["seats"]
    endings = min(MOST_ENDINGS, IMAGINED_BIDS // (len(seats) * len(hand) ** 2))
    shape = (len(seats), len(hand), endings)

    style = np.full((len(seats), 1, endings), OWN_STYLE)
    for seat in range(len(seats)):
        if seat != me:
            style[seat] = rng.choice(
                len(styles.STYLES), endings, p=styles.belief_about(state, seat)
            )
    decks = rng.permuted(np.tile(state["prizes_left"], (endings, 1)), axis=1)
    hands = np.broadcast_to(np.array([mask_of(s["hand"]) for s in seats])[:, None, None], shape)
    scores = np.array([seat["score"] for seat in seats])[:, None, None]
    stake = np.full(shape[1:], opening_stake)

    for turn in range(len(hand)):
        worths = styles.worths(stake, hands, decks[:, turn:])
        luck = rng.random((3, len(seats), 1, endings))
        bids = styles.draw_bids(style, worths, hands, len(hand) - turn, luck)
        if turn == 0:
            bids[me] = np.array(hand)[:, None]
        takes = takers(stake, bids)
        hands, scores = hands - BIT[bids], scores + takes * stake
        if turn < len(hand) - 1:
            stake = np.where(takes.any(axis=0), 0, stake) + decks[:, turn]

    lead = scores[me] - np.delete(scores, me, axis=0).max(axis=0)
    # A soft step: near misses tell cards apart in fewer endings than wins alone would.
    chances: Floats = (1 + np.tanh(lead / 3)).mean(axis=1) / 2
    return chances


def takers(stake: Ints, bids: Ints) -> Ints:
    """`find_taker` for many rounds at once: 1 for the seat that takes the stake, else 0."""
    unique = (bids[:, None] == bids).sum(axis=1) == 1
    strength = np.where(stake >= 0, bids, len(BIT) - bids) * unique
    takes: Ints = (unique & (strength == strength.max(axis=0))).astype(int)
    return takes
