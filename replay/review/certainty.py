"""Whether a seat's result is already settled, whatever is bid and however the deck falls."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple, Self

from matches.game.rules import Game, find_taker

MOST_ROUNDS_TRIED = 60_000
"""The work for one question. A search that runs out proves nothing, and the result stays open."""

Hopeful = Callable[[Sequence[int], int], bool]
"""Given the scores, and the most by which any gap can still change: could it yet happen?"""


class Position(NamedTuple):
    """The public facts between two rounds."""

    hands: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    pot: int
    prizes: tuple[int, ...]
    """Sorted, so that the deck's order cannot count."""

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.hands, game.scores, game.pot, tuple(sorted(game.deck[len(game.rounds) :])))


def may_win(position: Position, seat: int) -> bool:
    return _may_happen(position, lambda scores, swing: scores[seat] + swing >= max(scores))


def may_lose(position: Position, seat: int) -> bool:
    def is_passed(scores: Sequence[int], swing: int) -> bool:
        return max((*scores[:seat], *scores[seat + 1 :])) + swing > scores[seat]

    return _may_happen(position, is_passed)


def _may_happen(start: Position, is_hopeful: Hopeful) -> bool:
    """Look for one ending in which it does, giving up on a line once too few points are left."""
    seen: set[Position] = set()
    tried = 0

    def search(position: Position) -> bool:
        nonlocal tried
        if not position.prizes:
            return True
        for prize in position.prizes:
            stake = position.pot + prize
            later = tuple(other for other in position.prizes if other != prize)
            for bids in product(*position.hands):
                tried += 1
                if tried > MOST_ROUNDS_TRIED:
                    return True
                scores, pot = list(position.scores), 0
                if (taker := find_taker(stake, bids)) is None:
                    pot = stake
                else:
                    scores[taker] += stake
                if not is_hopeful(scores, _swing(pot, later)):
                    continue
                after = Position(_without(position.hands, bids), tuple(scores), pot, later)
                if after not in seen and search(after):
                    return True
                seen.add(after)
        return False

    return is_hopeful(start.scores, _swing(start.pot, start.prizes)) and search(start)


def _swing(pot: int, prizes: Sequence[int]) -> int:
    return abs(pot) + sum(map(abs, prizes)) if prizes else 0


def _without(hands: Sequence[Sequence[int]], bids: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(card for card in hand if card != bid) for hand, bid in zip(hands, bids, strict=True)
    )
