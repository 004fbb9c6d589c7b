"""Who sits with whom in a round, given every earlier table's seating. Plain Python."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, permutations

import rustworkx

from lobby.tournaments.standings import Seating, unmet

Meetings = Mapping[int | None, Counter[int | None]]
"""How often each has met each, the house bot included."""
Pair = tuple[int | None, int | None]


# Enough to try every seating of twelve, and then to look ahead.
MOST_TRIES = 200_000

Met = frozenset[frozenset[int | None]]
"""The pairs that may not share a table."""


# Each of these costs outweighs any sum of those after it.
REPEAT, HOUSE_BOT, POINTS_APART = 10**18, 10**15, 10**5
# A larger field has too many seatings to try, and runs out of strangers only after many rounds.
SMALL_FIELD = 12


def meetings(history: Iterable[Seating]) -> Meetings:
    met: Meetings = defaultdict(Counter)
    for seating in history:
        for one, other in permutations(seating, 2):
            met[one][other] += 1
    return met


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Seating]:
    """As many of the allowed pairs as can sit at once, at the least cost. They keep their order."""
    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    nodes = {each: graph.add_node(each) for each in {each: 0 for pair in costs for each in pair}}
    most = max(costs.values(), default=0) + 1
    graph.add_edges_from([(nodes[a], nodes[b], most - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    chosen = {frozenset((graph[one], graph[other])) for one, other in matched}
    return [pair for pair in costs if frozenset(pair) in chosen]


def round_robin(entrants: Sequence[int], history: Sequence[Seating]) -> list[Seating]:
    """Whoever is left out rests. Give the entrants in the same order each round."""
    missing = unmet(entrants, history)
    allowed = {*missing, *(pair[::-1] for pair in missing)}
    for pairs in _circle([*entrants, *[None] * (len(entrants) % 2)]):
        tables: list[Seating] = [pair for pair in pairs if None not in pair]
        if allowed.issuperset(tables):
            return tables
    # Somebody has come or gone. Whoever has most still to meet goes first.
    owed = Counter(each for pair in missing for each in pair)
    return cheapest_pairs({(one, other): -owed[one] - owed[other] for one, other in missing})


def _circle(everyone: Sequence[int | None]) -> Iterator[list[Pair]]:
    """The shortest schedule: one stays put, and the rest move round by a place each round."""
    first, *rest = everyone
    for turn in range(len(rest)):
        ring = [first, *rest[turn:], *rest[:turn]]
        yield [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]


class OutOfTries(Exception):
    pass


class Search:
    """For rounds in which nobody meets twice. A count bounds it, so a field has one answer."""

    def __init__(self, everyone: Sequence[int | None], sizes: Sequence[int], met: Met) -> None:
        self._everyone, self._sizes, self._met = everyone, sizes, met
        self._tries_left = MOST_TRIES
        self._dead_ends: set[tuple[Met, int]] = set()

    def rounds(self) -> Iterator[list[Seating]]:
        """Every round with no repeat, as far as the tries go."""
        with suppress(OutOfTries):
            yield from self._seatings(self._everyone, self._sizes, self._met)

    def best_for_later(self, rounds: Iterable[list[Seating]], wanted: int) -> list[Seating]:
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


def swiss(
    points: Mapping[int, int], history: Sequence[Seating], seats: int, later_rounds: int
) -> list[Seating]:
    """Level points meet, and nobody meets twice while that can be avoided.

    `points` lists those to be seated, best first. So many rounds may follow this one.
    """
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
    return search.best_for_later(best_first(), min(later_rounds, strangers // (min(sizes) - 1) - 1))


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
