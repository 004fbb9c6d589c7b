from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations

import rustworkx

from lobby.tournaments.standings import Seating

Meetings = Mapping[int | None, Counter[int | None]]
"""How often each has met each, the house bot included."""
Pair = tuple[int | None, int | None]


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
