"""Standings, from the results of matches alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

Seating = tuple[int | None, ...]
"""Entrants by seat, with None for the house bot."""


class Result(NamedTuple):
    seating: Seating
    scores: Sequence[int]


class Standing(NamedTuple):
    entrant: int
    rank: int
    points: Fraction
    score: int
    played: int


def points_of(seat: int, scores: Sequence[int]) -> Fraction:
    """The share of the other seats that this one finished above, a level seat counting half."""
    halves = sum((scores[seat] > score) + (scores[seat] >= score) for score in scores) - 1
    return Fraction(halves, 2 * (len(scores) - 1))


def standings(entrants: Iterable[int], results: Iterable[Result]) -> list[Standing]:
    """Best first, by points and then by score. Those still level share a rank."""
    earned: dict[int | None, list[tuple[Fraction, int]]] = defaultdict(list)
    for seating, scores in results:
        for seat, entrant in enumerate(seating):
            earned[entrant].append((points_of(seat, scores), scores[seat]))
    totals = {
        each: (sum((p for p, _ in earned[each]), Fraction()), sum(s for _, s in earned[each]))
        for each in entrants
    }
    ranks: dict[tuple[Fraction, int], int] = {}
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    return [
        Standing(each, ranks.setdefault(totals[each], place), *totals[each], len(earned[each]))
        for place, each in enumerate(best_first, 1)
    ]
