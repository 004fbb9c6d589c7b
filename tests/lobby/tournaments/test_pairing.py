"""Seeded events, played with made-up results."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from lobby.tournaments.pairing import round_robin, swiss
from lobby.tournaments.standings import Result, standings


def swiss_rounds(entrants, seats, rounds, seed):
    """Yields each round's points, history and tables."""
    rng, results = Random(seed), []
    for _ in range(rounds):
        points = {each.entrant: each.points for each in standings(range(1, entrants + 1), results)}
        history = [result.seating for result in results]
        tables = swiss(points, history, seats)
        yield points, history, tables
        results += [Result(table, [rng.randint(0, 9) for _ in table]) for table in tables]


def pairs_in(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def can_seat_strangers(entrants, sizes, met):
    """By trying every way."""
    return not entrants or any(
        met.isdisjoint(pairs_in([table]))
        and can_seat_strangers([e for e in entrants if e not in table], sizes[1:], met)
        for table in combinations(entrants, sizes[0])
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("entrants", [2, 3, 5, 6, 8, 9, 10])
def test_swiss_seats_everybody_evenly_and_repeats_only_when_it_must(entrants, seats):
    for points, history, tables in swiss_rounds(entrants, seats, rounds=5, seed=entrants):
        seated = [each for table in tables for each in table]
        sizes = [len(table) for table in tables]

        assert sorted(filter(None, seated)) == sorted(points)
        assert seated.count(None) == (seats == 2 and entrants % 2)
        assert len(tables) == math.ceil(entrants / seats)
        assert max(sizes) - min(sizes) <= 1
        met = set(pairs_in(history))
        assert met.isdisjoint(pairs_in(tables)) or not can_seat_strangers(seated, sizes, met)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_large_room_meets_level_strangers(seats):
    for points, history, tables in swiss_rounds(60, seats, rounds=5, seed=1):
        gaps = [max(map(points.get, table)) - min(map(points.get, table)) for table in tables]

        assert set(pairs_in(history)).isdisjoint(pairs_in(tables))
        assert sum(gaps) / len(gaps) <= 0.6


def test_the_house_bot_meets_the_lowest_and_nobody_twice_before_all_once():
    alone = []
    for points, _, tables in swiss_rounds(21, 2, rounds=23, seed=2):
        [(entrant, _)] = [table for table in tables if None in table]
        if len(alone) < 5:
            assert entrant == [each for each in points if each not in alone][-1]
        alone.append(entrant)

    assert len(set(alone[:21])) == 21


@pytest.mark.parametrize("entrants", range(2, 12))
def test_a_round_robin_has_everybody_meet_once_in_the_fewest_rounds(entrants):
    everyone, history, rounds = list(range(1, entrants + 1)), [], 0
    while tables := round_robin(everyone, history):
        history += tables
        rounds += 1

    meetings = Counter(pairs_in(history))
    assert set(meetings.values()) == {1}
    assert meetings.keys() >= set(pairs_in([everyone]))
    assert rounds == entrants - 1 + entrants % 2


@pytest.mark.parametrize("seed", range(10))
def test_a_round_robin_completes_whoever_comes_and_goes(seed):
    rng, everyone, history = Random(seed), list(range(1, 8)), []
    for _ in range(4):
        history += round_robin(sorted(rng.sample(everyone, rng.randint(2, 7))), history)
    while tables := round_robin(everyone, history):
        history += tables

    meetings = Counter(pairs_in(history))
    assert set(meetings.values()) == {1}
    assert meetings.keys() >= set(pairs_in([everyone]))


def test_a_match_is_worth_the_share_of_seats_beaten_and_ranks_are_shared():
    results = [Result((1, 2, 3, 4), [9, 9, 5, 1]), Result((5, None), [-2, 30])]

    assert standings([6, 5, 4, 3, 2, 1], results) == [
        (2, 1, Fraction(5, 6), 9, 1),
        (1, 1, Fraction(5, 6), 9, 1),
        (3, 3, Fraction(1, 3), 5, 1),
        (4, 4, 0, 1, 1),
        (6, 5, 0, 0, 0),
        (5, 6, 0, -2, 1),
    ]
