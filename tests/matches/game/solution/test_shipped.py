from random import Random

import numpy as np
import pytest

from matches.game.arrays import mask_of
from matches.game.solution import matrix, shipped
from matches.game.solution.induction import exact_values, layers_below
from matches.game.solution.positions import Positions, prize_mask
from tests.replay.support import games_of, random_game
from tests.support.modules import fresh_copy


def between_rounds(game):
    prizes = prize_mask(game.deck[len(game.rounds) :])
    fields = *map(mask_of, game.hands), prizes, game.scores[0] - game.scores[1], game.pot
    return Positions(len(game.hands[0]), *map(np.array, fields))


def test_it_is_small_and_as_precise_as_the_manual_says():
    assert shipped.FILE.stat().st_size <= 12_000_000
    assert shipped.error() / 2 < 1.4e-5


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_sample_of_its_upper_layers_agrees_with_the_layer_below(rounds):
    rng = Random(rounds)
    for _ in range(40):
        position = between_rounds(random_game(2, rounds, rng))
        games = shipped.look_up(position.with_each_prize().after_each_pair_of_bids())
        worth = matrix.game_values(games).mean()
        assert shipped.look_up(position) == pytest.approx(worth, abs=2 * shipped.error())


def test_its_lowest_layer_agrees_with_a_live_solve():
    # Ties keep the hands alike, which makes the solve short.
    games = games_of([3, -2, 6], (4, 4), (2, 1), (7, 7))
    position = between_rounds(games[-1])
    assert shipped.look_up(position) == pytest.approx(exact_values(position), abs=shipped.error())


def test_a_saved_table_gives_back_every_value_and_its_mirror_image(tmp_path):
    level = between_rounds(games_of([], *[(card, card) for card in range(1, 7)])[-1])
    layers = list(layers_below(level))
    small = fresh_copy(shipped)
    small.CARDS_HELD, small.FILE = range(3, 5), tmp_path / "table.npz"
    small.save(layers, small.FILE)

    positions = level
    for layer in layers[4], layers[3]:
        positions = positions.with_each_prize().after_each_pair_of_bids()
        stored = small.look_up(positions)
        assert stored.std() > 0.1
        assert abs(stored - layer.look_up(positions)).max() <= small.error()
