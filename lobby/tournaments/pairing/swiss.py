"""Level points meet, and nobody meets twice while that can be avoided."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice

from lobby.tournaments.pairing.meetings import Meetings, Pair, cheapest_pairs, meetings
from lobby.tournaments.standings import Seating

# Points come in halves, quarters and sixths.
PARTS_OF_A_POINT = 12
# Each of these costs outweighs any sum of those after it.
REPEAT, HOUSE_BOT, POINTS_APART = 10**18, 10**15, 10**5
# Enough to try every seating of twelve.
MOST_TRIES = 100_000


def swiss(points: Mapping[int, Fraction], history: Sequence[Seating], seats: int) -> list[Seating]:
    """`points` lists those to be seated, best first."""
    met = meetings(history)
    return _pairs(points, met) if seats == 2 else _groups(list(points), met, seats)


def table_sizes(entrants: int, seats: int) -> list[int]:
    """The fewest tables, as even as can be."""
    tables = math.ceil(entrants / seats)
    return [entrants // tables + (table < entrants % tables) for table in range(tables)]


def _pairs(points: Mapping[int, Fraction], met: Meetings) -> list[Seating]:
    ranked = [(each, int(points[each] * PARTS_OF_A_POINT)) for each in points]
    costs: dict[Pair, int] = {
        (one, other): met[one][other] * REPEAT + (high - low) ** 2 * POINTS_APART + below - above
        for (above, (one, high)), (below, (other, low)) in combinations(enumerate(ranked), 2)
    }
    if len(ranked) % 2:
        fewest = min(met[each][None] for each in points)
        due = [each for each in reversed(list(points)) if met[each][None] == fewest]
        costs |= {(each, None): place * HOUSE_BOT for place, each in enumerate(due)}
    return cheapest_pairs(costs)


def _groups(ranked: list[int], met: Meetings, seats: int) -> list[Seating]:
    """Larger tables are no matching problem. They are cut from the ranking, and then mended."""
    sizes = table_sizes(len(ranked), seats)
    queue = iter(ranked)
    tables = [list(islice(queue, size)) for size in sizes]
    while _swap_out_repeats(tables, met):
        pass
    if any(_repeats(each, table, met) for table in tables for each in table):
        attempts = islice(_seatings_without_repeats(ranked, sizes, met), MOST_TRIES)
        tables = next(filter(None, attempts), tables)
    return [tuple(table) for table in tables]


def _repeats(entrant: int, table: Sequence[int], met: Meetings, but: int | None = None) -> int:
    return sum(met[entrant].get(other, 0) for other in table if other != but)


def _swap_out_repeats(tables: list[list[int]], met: Meetings) -> bool:
    """Whether any swap helped. The nearest table is tried first, so that points stay level."""
    has_swapped = False
    for here, table in enumerate(tables):
        nearest = sorted(range(len(tables)), key=lambda there: abs(there - here))[1:]
        for seat, one in enumerate(table):
            seated = ((tables[there], other) for there in nearest for other in tables[there])
            for far, other in seated if _repeats(one, table, met) else ():
                before = _repeats(one, table, met) + _repeats(other, far, met)
                if _repeats(one, far, met, other) + _repeats(other, table, met, one) < before:
                    table[seat], far[far.index(other)] = other, one
                    has_swapped = True
                    break
    return has_swapped


def _seatings_without_repeats(
    ranked: list[int], sizes: list[int], met: Meetings
) -> Iterator[list[list[int]] | None]:
    """A search, which yields None for each table that it tries so that it can be cut short."""
    first, *rest = ranked
    strangers = [other for other in rest if not met[first][other]]
    for size in set(sizes):
        other_sizes = sizes.copy()
        other_sizes.remove(size)
        for companions in combinations(strangers, size - 1):
            yield None
            if any(met[one][other] for one, other in combinations(companions, 2)):
                continue
            table, unseated = [first, *companions], [e for e in rest if e not in companions]
            others = _seatings_without_repeats(unseated, other_sizes, met) if unseated else [[]]
            for found in others:
                yield None if found is None else [table, *found]
