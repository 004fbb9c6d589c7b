"""Searching a small field for rounds in which nobody meets twice, now or later.

The work is bounded by a count, so the same field always gets the same answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from lobby.tournaments.standings import Seating

# Enough to try every seating of twelve, and then to look ahead.
MOST_TRIES = 200_000

Met = frozenset[frozenset[int | None]]
"""The pairs that may not share a table."""


class OutOfTries(Exception):
    pass


class Search:
    def __init__(self, everyone: Sequence[int | None], sizes: Sequence[int], met: Met) -> None:
        self._everyone, self._sizes, self._met = everyone, sizes, met
        self._tries_left = MOST_TRIES
        self._dead_ends: set[tuple[Met, int]] = set()

    def rounds(self) -> Iterator[list[Seating]]:
        """Every round with no repeat, as far as the tries go."""
        with suppress(OutOfTries):
            yield from self._seatings(self._everyone, self._sizes, self._met)

    def longest_lasting(self, rounds: Iterable[list[Seating]], wanted: int) -> list[Seating]:
        """The first of these that leaves most rounds with no repeat, up to the number wanted."""
        others = iter(rounds)
        best = tried = next(others)
        with suppress(OutOfTries, StopIteration):
            for later in range(1, wanted + 1):
                while not self._lasts(self._met | pairs_at(tried), later):
                    tried = next(others)
                best = tried
        return best

    def _lasts(self, met: Met, rounds: int) -> bool:
        if not rounds:
            return True
        if (met, rounds) not in self._dead_ends:
            for tables in self._seatings(self._everyone, self._sizes, met):
                if self._lasts(met | pairs_at(tables), rounds - 1):
                    return True
            self._dead_ends.add((met, rounds))
        return False

    def _seatings(
        self, unseated: Sequence[int | None], sizes: Sequence[int], met: Met
    ) -> Iterator[list[Seating]]:
        if not unseated:
            yield []
            return
        first, *rest = unseated
        strangers = [other for other in rest if frozenset((first, other)) not in met]
        for size in set(sizes):
            other_sizes = list(sizes)
            other_sizes.remove(size)
            for companions in combinations(strangers, size - 1):
                self._tries_left -= 1
                if self._tries_left < 0:
                    raise OutOfTries
                if met.isdisjoint(map(frozenset, combinations(companions, 2))):
                    others = [each for each in rest if each not in companions]
                    for tables in self._seatings(others, other_sizes, met):
                        yield [(first, *companions), *tables]


def pairs_at(tables: Iterable[Seating]) -> Met:
    return frozenset(frozenset(pair) for table in tables for pair in combinations(table, 2))
