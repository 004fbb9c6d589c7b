from collections import Counter
from collections.abc import Iterator, Sequence

from lobby.tournaments.pairing.meetings import Pair, cheapest_pairs
from lobby.tournaments.standings import Seating, unmet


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
