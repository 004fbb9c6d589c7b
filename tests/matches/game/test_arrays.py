from itertools import product
from random import Random

import numpy as np
import pytest

from matches.game.arrays import Games, mask_of, takers
from matches.game.rules import ROUNDS, Game, find_taker, shuffled_deck


@pytest.mark.parametrize("stake", [-2, 0, 5])
def test_the_taker_is_the_one_that_the_rules_name(stake):
    rounds = list(product((1, 2, 6, 11), repeat=4))
    takes = takers(np.array(stake), np.array(rounds).T).T
    assert takes.tolist() == [
        [seat == find_taker(stake, bids) for seat in range(4)] for bids in rounds
    ]


def as_arrays(games):
    return Games(
        np.array([[mask_of(hand) for hand in game.hands] for game in games]).T,
        np.array([game.scores for game in games]).T,
        np.array([game.pot for game in games]),
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_many_games_at_once_go_as_each_would_alone(seats):
    rng = Random(seats)
    games = [Game.deal(seats, shuffled_deck(rng)) for _ in range(200)]
    many = as_arrays(games)
    for _ in range(ROUNDS):
        # Among the three lowest cards, so that ties and pots are common.
        bids = [[rng.choice(hand[:3]) for hand in game.hands] for game in games]
        many = many.play_round(np.array([game.prize for game in games]), np.array(bids).T)
        games = list(map(Game.play_round, games, bids))
        np.testing.assert_equal(many, as_arrays(games))
