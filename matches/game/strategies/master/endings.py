"""Playing the rest of a match many times at once, with each seat keeping to a style.

Arrays run (seat, line, ending). Every line meets the same decks, styles and luck.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matches.game.arrays import Games, Ints, mask_of
from matches.game.strategies.master import styles


class Endings(NamedTuple):
    scores: Ints
    """At the end."""
    opening_bids: Ints


def play_endings(
    hands: Sequence[Sequence[int]],
    scores: Sequence[int],
    pot: int,
    decks: Ints,
    style: Ints,
    rng: np.random.Generator,
    trying: int | None = None,
) -> Endings:
    """`decks` has the prizes to play for, a row an ending; `style` runs (seat, ending).

    There is one line, or, if a seat is `trying`, one for each card that it could open with.
    """
    endings, turns = decks.shape
    shape = (len(hands), 1 if trying is None else turns, endings)
    games = Games(
        hands=np.broadcast_to(np.array([mask_of(hand) for hand in hands])[:, None, None], shape),
        scores=np.broadcast_to(np.array(scores)[:, None, None], shape),
        pot=np.full(shape[1:], pot),
    )
    opening_bids = np.zeros(shape, dtype=int)
    for turn in range(turns):
        held, prize = games.hands, decks[:, turn]
        rivals = [np.roll(held, seats_on, axis=0) for seats_on in range(1, len(hands))]
        worths = styles.worths(games.pot + prize, held, decks[:, turn + 1 :], rivals)
        luck = rng.random((3, len(hands), 1, endings))
        bids = styles.draw_bids(style[:, None], worths, held, turns - turn, luck)
        if turn == 0:
            opening_bids = bids
            if trying is not None:
                bids[trying] = np.array(hands[trying])[:, None]
        games = games.play_round(prize, bids)
    return Endings(games.scores, opening_bids)
