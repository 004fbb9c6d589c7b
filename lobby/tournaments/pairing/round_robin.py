from collections.abc import Iterator, Sequence
from itertools import combinations

from lobby.tournaments.pairing.meetings import Pair, cheapest_pairs, meetings
from lobby.tournaments.standings import Seating


def round_robin(entrants: Sequence[int], history: Sequence[Seating]) -> list[Seating]:
    """Empty once everybody has met. Give the entrants in the same order each round."""
    if have_all_met(entrants, history):
        return []
    met = meetings(history)
    everyone: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    for pairs in _circle(everyone):
        if not any(met[one][other] for one, other in pairs):
            return [pair[::-1] if pair[0] is None else pair for pair in pairs]
    # Somebody has come or gone. Whoever has most still to meet goes first, and some may rest.
    unmet = [(one, other) for one, other in combinations(everyone, 2) if not met[one][other]]
    return cheapest_pairs({(one, other): len(met[one]) + len(met[other]) for one, other in unmet})


def have_all_met(entrants: Sequence[int], history: Sequence[Seating]) -> bool:
    met = meetings(history)
    return all(met[one][other] for one, other in combinations(entrants, 2))


def _circle(everyone: Sequence[int | None]) -> Iterator[list[Pair]]:
    """The shortest schedule: one stays put, and the rest move round by a place each round."""
    first, *rest = everyone
    for turn in range(len(rest)):
        ring = [first, *rest[turn:], *rest[:turn]]
        yield [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
