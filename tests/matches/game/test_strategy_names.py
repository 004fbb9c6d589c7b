import pytest

from bots.balance import contestant
from matches.game.strategies import STRATEGIES, read_strategy


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Rank_Match ", "rank-match"), ("\uff48ouse\u200b", "house"), ("HARD", "master")],
    ids=ascii,
)
def test_a_strategy_is_found_by_name_or_difficulty_however_it_is_typed(typed, name):
    assert read_strategy(typed) == contestant(typed).player.strategy == name


def test_a_blank_does_not_match_a_strategy_that_has_no_difficulty():
    assert read_strategy(" ") is None


def test_no_strategy_is_hidden_by_another_with_its_name_or_difficulty():
    for name, strategy in STRATEGIES.items():
        assert read_strategy(name) == read_strategy(strategy.difficulty or name) == name
