"""The benchmark's opponents, which must be sound for its figures to mean anything."""

from random import Random

import pytest

from benchmarks.strategies import exploiters, luck
from benchmarks.strategies.__main__ import visitor
from benchmarks.strategies.held_out import HELD_OUT
from benchmarks.strategies.practice import PRACTICE
from bots.balance import contestant
from matches.game.simulation import play_games


@pytest.mark.parametrize("choose", [*PRACTICE, *HELD_OUT], ids=lambda choose: choose.__name__)
def test_each_opponent_of_the_master_plays_whole_matches_that_a_seed_repeats(choose):
    """The simulator raises at an illegal card."""
    table = [visitor(choose), contestant("house")]

    first, again = (play_games(table, range(20), seed=1) for _ in range(2))

    assert first == again
    assert sum(first.wins) >= first.games == 20


def test_an_exploiter_s_game_and_its_luck_are_repeated_by_a_seed():
    first, again = (luck.play(exploiters.best_reply, Random(1)) for _ in range(2))

    assert first == again
    assert first.score in (0, 0.5, 1)
    assert first.luck != 0
