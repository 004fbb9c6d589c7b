import numpy as np
import pytest

from matches.game.solution import matrix


def assert_solved(games, within):
    worths, mine = matrix.solve(games)
    _, theirs = matrix.solve(-games.transpose(0, 2, 1))
    assert (mine[:, None] @ games).min(axis=(1, 2)) == pytest.approx(worths, abs=within)
    assert (games @ theirs[:, :, None]).max(axis=(1, 2)) == pytest.approx(worths, abs=within)
    assert matrix.game_values(games) == pytest.approx(worths, abs=within)


@pytest.mark.parametrize("size", [1, 2, 3, 11])
def test_games_full_of_ties_are_solved_exactly(size):
    assert_solved(np.random.default_rng(size).integers(-2, 3, (200, size, size)) / 2, 1e-8)


def test_nearly_singular_games_are_solved_within_the_error_that_is_reported():
    rng = np.random.default_rng(1)
    shape = 20_000, 7, 7
    games = rng.integers(-1, 2, shape) + rng.integers(-1, 2, shape) * 1e-8
    assert_solved(games, 1e-6)
    assert matrix.proven_values(games.transpose(1, 2, 0))[1] < 1e-6


def test_an_answer_that_cannot_be_proved_is_an_error(monkeypatch):
    monkeypatch.setattr(matrix, "MOST_PIVOTS", 1)
    with pytest.raises(ArithmeticError, match="cannot be solved"):
        matrix.solve(np.eye(3)[None])
