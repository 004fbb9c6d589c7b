"""Level points meet, and nobody meets twice while that can be avoided."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice

from lobby.tournaments.pairing.meetings import Meetings, Pair, cheapest_pairs, meetings
from lobby.tournaments.pairing.strangers import Met, Search, pairs_at
from lobby.tournaments.standings import Seating

# Each of these costs outweighs any sum of those after it.
REPEAT, HOUSE_BOT, POINTS_APART = 10**18, 10**15, 10**5
# A larger field has too many seatings to try, and runs out of strangers only after many rounds.
SMALL_FIELD = 12


def swiss(
    points: Mapping[int, int], history: Sequence[Seating], seats: int, later_rounds: int
) -> list[Seating]:
    """`points` lists those to be seated, best first. So many rounds may follow this one."""
    met = meetings(history)
    if seats == 2:
        costs = _costs_of_pairs(points, met)
        tables = cheapest_pairs(costs)
    else:
        tables = _groups(list(points), met, seats)
    if len(points) > SMALL_FIELD:
        return tables

    def cost(table: Seating) -> int:
        if seats == 2:
            return costs[table[0], table[1]]
        level = [points[each] for each in table if each]
        return (max(level) - min(level)) ** 2

    return _looking_ahead(tables, list(points), met, cost, later_rounds)


def _looking_ahead(
    tables: list[Seating],
    ranked: list[int],
    met: Meetings,
    cost: Callable[[Seating], int],
    later_rounds: int,
) -> list[Seating]:
    """These tables, unless some others would put off the first repeat for longer."""
    everyone: list[int | None] = [*ranked, *[None] * any(None in table for table in tables)]
    barred = _barred(ranked, met)
    if not barred.isdisjoint(pairs_at(tables)):
        return tables
    sizes = [len(table) for table in tables]
    search = Search(everyone, sizes, barred)

    def best_first() -> Iterator[list[Seating]]:
        yield tables
        yield from sorted(search.rounds(), key=lambda others: sum(map(cost, others)))

    strangers = min(
        sum(frozenset((one, other)) not in barred for other in everyone if other != one)
        for one in everyone
    )
    return search.longest_lasting(
        best_first(), min(later_rounds, strangers // (min(sizes) - 1) - 1)
    )


def _barred(ranked: Sequence[int], met: Meetings) -> Met:
    """Those who have met, and the house bot with whoever is not due to meet it."""
    fewest = min(met[each][None] for each in ranked)
    with_bot = [(each, None) for each in ranked if met[each][None] > fewest]
    return pairs_at(
        [*with_bot, *(pair for pair in combinations(ranked, 2) if met[pair[0]][pair[1]])]
    )


def table_sizes(entrants: int, seats: int) -> list[int]:
    """The fewest tables, as even as can be."""
    tables = math.ceil(entrants / seats)
    return [entrants // tables + (table < entrants % tables) for table in range(tables)]


def _costs_of_pairs(points: Mapping[int, int], met: Meetings) -> dict[Pair, int]:
    ranked = list(points.items())
    costs: dict[Pair, int] = {
        (one, other): met[one][other] * REPEAT + (high - low) ** 2 * POINTS_APART + below - above
        for (above, (one, high)), (below, (other, low)) in combinations(enumerate(ranked), 2)
    }
    if len(ranked) % 2:
        fewest = min(met[each][None] for each in points)
        due = [each for each in reversed(list(points)) if met[each][None] == fewest]
        costs |= {(each, None): place * HOUSE_BOT for place, each in enumerate(due)}
    return costs


def _groups(ranked: list[int], met: Meetings, seats: int) -> list[Seating]:
    """Larger tables are no matching problem. They are cut from the ranking, and then mended."""
    sizes = table_sizes(len(ranked), seats)
    queue = iter(ranked)
    tables = [list(islice(queue, size)) for size in sizes]
    while _swap_out_repeats(tables, met):
        pass
    mended: list[Seating] = [tuple(table) for table in tables]
    if any(_repeats(each, table, met) for table in tables for each in table):
        return next(Search(ranked, sizes, _barred(ranked, met)).rounds(), mended)
    return mended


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
