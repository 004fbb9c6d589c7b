from collections import Counter

import numpy as np
import pytest

from bots.league.records import MOST_BLOCKS, Performance, block_of
from bots.league.standings import (
    are_told_apart,
    games_by_wins,
    given_away,
    score_interval,
    standings,
)

RUNS = 400


def scorecard_of(wins, games_a_deck):
    """From the number of wins on each deck."""
    games, halves = Counter(), Counter()
    for deck, won in enumerate(wins):
        games[block_of(deck, len(wins))] += games_a_deck
        halves[block_of(deck, len(wins))] += 2 * won
    return Performance(
        sum(wins), 0, games.total() - sum(wins), block_games=games, block_halves=halves
    )


def simulated(rng, strength, decks, games_a_deck, sway):
    """Each deck has a chance of its own. The lower `sway`, the more the deck decides."""
    chances = rng.beta(strength * sway, (1 - strength) * sway, decks)
    return scorecard_of(rng.binomial(games_a_deck, chances).tolist(), games_a_deck)


@pytest.mark.parametrize(
    ("strength", "decks", "games_a_deck", "sway"),
    [
        (0.5, 100, 46, 4),
        (0.7, 130, 2, 0.01),
        (0.95, 100, 10, 2),
        (0.3, 10, 46, 1),
        (0.6, 50, 6, 999),
    ],
)
def test_intervals_hold_the_true_score_95_times_in_100(strength, decks, games_a_deck, sway):
    rng = np.random.default_rng(1)
    records = [simulated(rng, strength, decks, games_a_deck, sway) for _ in range(RUNS)]

    spans = [score_interval(record, decks) for record in records]

    assert 0.92 <= np.mean([low <= strength <= high for low, high in spans]) <= 0.985


def test_equals_are_told_apart_about_5_times_in_100():
    rng, apart = np.random.default_rng(1), 0
    for _ in range(RUNS):
        chances = rng.beta(2, 2, 40)
        apart += are_told_apart(
            *(scorecard_of(rng.binomial(10, chances).tolist(), 10) for _ in "ab")
        )

    assert 0.02 <= apart / RUNS <= 0.08


def test_a_clean_sweep_still_has_an_interval():
    assert score_interval(scorecard_of([2] * 10, 2), decks=10) == pytest.approx(
        (0.7225, 1), abs=1e-4
    )


def test_level_scores_share_a_rank_and_close_ones_a_letter():
    wins = {"top": [9, 8] * 5, "Twin": [5, 7] * 5, "also": [7, 5] * 5, "last": [1, 0] * 5}

    table = standings({name: scorecard_of(each, 10) for name, each in wins.items()}, decks=10)

    assert [(row.rank, row.name, row.groups) for row in table] == [
        (1, "top", ["A"]),
        (2, "also", ["B"]),
        (2, "Twin", ["B"]),
        (4, "last", ["C"]),
    ]


def test_one_that_is_close_to_two_who_differ_has_both_their_letters():
    wins = {"a": [6, 7] * 5, "b": [10, 1] * 5, "c": [4, 5] * 5}

    table = standings({name: scorecard_of(each, 10) for name, each in wins.items()}, decks=10)

    assert [row.groups for row in table] == [["A"], ["A", "B"], ["B"]]


def test_what_is_kept_does_not_grow_with_the_games():
    assert len(scorecard_of([1] * 5000, 2).block_games) == MOST_BLOCKS


@pytest.mark.parametrize("blunders", [0.02, 0.1, 0.6])
def test_a_grade_s_interval_holds_the_truth_even_when_blunders_are_rare(blunders):
    rng, covered = np.random.default_rng(1), 0
    for _ in range(RUNS):
        record = simulated(rng, 0.45, 20, 2, sway=100)
        costs = (rng.random((20, 2)) < blunders) * rng.uniform(0, 0.6, (20, 2))
        record.block_given_away.update(enumerate(costs.sum(axis=1)))
        _, low, high = given_away(record)
        covered += low <= 0.3 * blunders <= high

    assert covered / RUNS >= 0.93
    assert games_by_wins(record) > record.games
