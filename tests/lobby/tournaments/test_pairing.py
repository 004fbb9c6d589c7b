"""Seeded tournaments, played with made-up results."""

import math
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from lobby.tournaments.pairing import round_robin, swiss
from lobby.tournaments.standings import dropouts, points_of


def swiss_rounds(entrants, seats, rounds, seed, is_announced=True):
    """Yields each round's points, history and tables."""
    rng, earned, history = Random(seed), dict.fromkeys(range(1, entrants + 1), 0), []
    for later in reversed(range(rounds)):
        points = dict(sorted(earned.items(), key=lambda each: (-each[1], rng.random())))
        tables = swiss(points, history, seats, later if is_announced else 200)
        yield points, history, tables
        history = [*history, *tables]
        for table in tables:
            scores = [rng.randint(0, 9) for _ in table]
            earned |= {e: earned[e] + points_of(n, scores) for n, e in enumerate(table) if e}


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
        assert sum(gaps) / len(gaps) <= 0.6 * 12


@pytest.mark.parametrize("is_announced", [True, False])
@pytest.mark.parametrize(
    ("entrants", "seats", "rounds", "tournaments"),
    [(6, 2, 4, 300), (5, 2, 5, 50), (6, 2, 5, 50), (8, 2, 7, 20), (10, 2, 9, 5), (9, 3, 4, 10)],
)
def test_a_small_field_looks_ahead_and_so_has_no_rematch(
    entrants, seats, rounds, tournaments, is_announced
):
    for seed in range(tournaments):
        *_, (_, history, tables) = swiss_rounds(entrants, seats, rounds, seed, is_announced)

        assert set(Counter(pairs_in([*history, *tables])).values()) == {1}


def test_looking_ahead_keeps_level_points_together_when_that_is_safe():
    points = {1: 12, 3: 12, 2: 0, 4: 0}

    assert swiss(points, [(1, 2), (3, 4)], 2, later_rounds=1) == [(1, 3), (2, 4)]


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
    assert meetings.keys() == set(pairs_in([everyone]))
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


@pytest.mark.parametrize(
    ("scores", "absent", "twelfths"),
    [
        ([9, 9, 5, 1], [], [10, 10, 4, 0]),
        ([-2, 30], [], [0, 12]),
        ([-2, 30], [1], [12, 0]),
        ([-2, 30], [0, 1], [0, 0]),
        ([3, 3, 20], [2], [9, 9, 0]),
    ],
)
def test_a_match_is_worth_the_share_of_seats_beaten(scores, absent, twelfths):
    assert [points_of(seat, scores, absent) for seat in range(len(scores))] == twelfths


@pytest.mark.parametrize(
    ("rounds", "last_rounds", "dropped"),
    [
        ("12 34, 23, 24", {1: 1}, {1}),
        ("12 34, 23, 24 13", {1: 3}, {1}),
        ("12 34, 23", {1: 1}, {1}),
        ("12 34", {1: 1}, set()),
        ("12, 13, 14", {1: 3}, set()),
        ("12 34, 23, 24", {1: 1, 2: 3, 3: 2, 4: 3}, {1}),
        ("12 34, 13 24, 23", {1: 2, 4: 2}, set()),
        ("12, 13, 23, 24", {1: 2, 4: 4}, {4}),
    ],
    ids=[
        "waited for",
        "waited for at the last",
        "missed a round",
        "missed nothing",
        "met all",
        "the rest went home afterwards",
        "two went together",
        "missed only one who dropped out",
    ],
)
def test_only_an_absence_that_cost_a_meeting_is_dropping_out(rounds, last_rounds, dropped):
    history = [tuple(map(int, pair)) for pair in rounds.replace(",", "").split()]
    present = {1, 2, 3, 4} - last_rounds.keys()

    assert dropouts(last_rounds, present, [], history, rounds.count(",") + 1) == dropped
