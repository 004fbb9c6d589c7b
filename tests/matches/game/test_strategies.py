from random import Random

import pytest

from bots.balance import contestant
from matches.game.rules import PRIZES, Game
from matches.game.secrecy import state_for
from matches.game.simulation import play_games
from matches.game.strategies import STRATEGIES
from matches.game.strategies.fixed import nearest, rank
from matches.game.table import Player, offline_table


def win_rates(*names, games):
    tally = play_games([contestant(name) for name in names], range(games), seed=1)
    return [100 * wins / games for wins in tally.wins]


def opening(prize, seat=0):
    deck = sorted(PRIZES, key=lambda other: other != prize)
    return state_for(offline_table(Game.deal(2, deck), (Player("Ada", "bot"),) * 2), seat)


def test_ranks_follow_the_prizes_and_stay_within_the_cards():
    assert [rank(prize) for prize in PRIZES] == list(range(1, 12))
    assert [rank(stake) for stake in (-6, 0, 20)] == [1, 4, 11]


@pytest.mark.parametrize(("aim", "card"), [(-4, 2), (4, 2), (4.1, 6), (6, 6), (9, 9), (30, 9)])
def test_the_nearest_card_is_the_lower_of_two_equally_near(aim, card):
    assert nearest([2, 6, 9], aim) == card


@pytest.mark.parametrize(
    ("names", "published"),
    [(("rank-match", "random"), [95, 7]), (("counter", "rank-match"), [89, 13])],
)
def test_the_fixed_strategies_come_near_the_published_rates(names, published):
    assert win_rates(*names, games=1000) == pytest.approx(published, abs=3)


@pytest.mark.parametrize(
    ("other", "published"), [("rank-match", 49), ("counter", 37), ("random", 87)]
)
def test_house_wins_at_least_as_often_as_the_published_house_bot(other, published):
    assert win_rates("house", other, games=600)[0] >= published


@pytest.mark.parametrize("bots", [2, 3])
def test_house_bots_do_not_cancel_one_another_until_any_card_beats_them(bots):
    even_share = 100 / (bots + 1)
    assert win_rates("random", *["house"] * bots, games=400)[0] < even_share + 8


@pytest.mark.parametrize("name", ["house", "master"])
def test_the_bots_that_people_meet_vary_their_play(name):
    assert len({STRATEGIES[name].choose(opening(4), Random(seed)) for seed in range(40)}) >= 3


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_spectators_view_is_refused(name):
    with pytest.raises(ValueError, match="a seat's view"):
        STRATEGIES[name].choose(opening(4, seat=None), Random(1))
