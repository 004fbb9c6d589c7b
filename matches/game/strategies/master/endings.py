"""Playing the rest of a match many times at once, with each seat keeping to a style.

Arrays run (seat, line, ending). Every line meets the same decks, styles and luck.
"""

from collections.abc import Sequence

import numpy as np

from matches.game.strategies.master import styles
from matches.game.strategies.master.hands import BIT, Ints, mask_of


def final_scores(
    hands: Sequence[Sequence[int]],
    scores: Sequence[int],
    pot: int,
    decks: Ints,
    style: Ints,
    rng: np.random.Generator,
    trying: int | None = None,
) -> Ints:
    """`decks` has the prizes to play for, a row an ending; `style` runs (seat, ending).

    There is one line, or, if a seat is `trying`, one for each card that it could open with.
    """
    endings, turns = decks.shape
    shape = (len(hands), 1 if trying is None else turns, endings)
    held = np.broadcast_to(np.array([mask_of(hand) for hand in hands])[:, None, None], shape)
    totals: Ints = np.broadcast_to(np.array(scores)[:, None, None], shape)
    riding = np.full(shape[1:], pot)

    for turn in range(turns):
        stake = riding + decks[:, turn]
        rivals = [np.roll(held, seats_on, axis=0) for seats_on in range(1, len(hands))]
        worths = styles.worths(stake, held, decks[:, turn + 1 :], rivals)
        luck = rng.random((3, len(hands), 1, endings))
        bids = styles.draw_bids(style[:, None], worths, held, turns - turn, luck)
        if turn == 0 and trying is not None:
            bids[trying] = np.array(hands[trying])[:, None]
        takes = takers(stake, bids)
        held, totals = held - BIT[bids], totals + takes * stake
        riding = np.where(takes.any(axis=0), 0, stake)
    return totals


def takers(stake: Ints, bids: Ints) -> Ints:
    """`find_taker` for many rounds at once: 1 for the seat that takes the stake, else 0."""
    unique = (bids[:, None] == bids).sum(axis=1) == 1
    strength = np.where(stake >= 0, bids, len(BIT) - bids) * unique
    takes: Ints = (unique & (strength == strength.max(axis=0))).astype(int)
    return takes
