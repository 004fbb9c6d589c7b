"""What a match is worth, and whose meetings count."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

Seating = tuple[int | None, ...]
"""Entrants by seat, with None for the house bot."""

# Points come in halves, quarters and sixths, and are kept as whole parts.
PARTS_OF_A_POINT = 12


def points_of(seat: int, scores: Sequence[int], absent: Collection[int] = ()) -> int:
    """The share of the other seats that this one finished above, a level seat counting half.

    An absent seat is below every other, whatever the clock's cards made of it.
    """
    if seat in absent:
        return 0
    own = scores[seat]
    halves = sum(
        2 if other in absent else (own > score) + (own >= score)
        for other, score in enumerate(scores)
        if other != seat
    )
    return PARTS_OF_A_POINT * halves // (2 * (len(scores) - 1))


def unmet(entrants: Collection[int], history: Sequence[Seating]) -> list[tuple[int, int]]:
    """The meetings that a round robin of these entrants still lacks."""
    met = {*history, *(seating[::-1] for seating in history)}
    return [pair for pair in combinations(entrants, 2) if pair not in met]


def dropouts(
    last_rounds: Mapping[int, int],
    present: Collection[int],
    removed: Collection[int],
    history: Sequence[Seating],
    final_round: int,
) -> set[int]:
    """As a round robin ends: those whose going cost a meeting to somebody who stayed longer.

    `last_rounds` has each who is gone, with the last round that they were there for. If it is cut
    short, whoever was there for its final round has missed nothing.
    """
    seated = {each for seating in history for each in seating}.difference(removed)
    missing = set(map(frozenset, unmet([*last_rounds, *present], history)))
    was_cut_short = bool(unmet(present, history))
    stayed, dropped = seated.intersection(present), set[int]()
    for number in sorted(set(last_rounds.values()), reverse=True):
        gone = {each for each, last in last_rounds.items() if last == number}
        if not (was_cut_short and number == final_round):
            dropped |= {one for one in gone for other in stayed if {one, other} in missing}
        stayed |= seated.intersection(gone - dropped)
    return dropped
