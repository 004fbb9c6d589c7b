"""A rating measures strength, and not the choice of opponent."""

from itertools import cycle, islice

import pytest
from django.utils import timezone

from lobby.ratings import skill
from lobby.ratings.models import Rating, mu_of
from lobby.ratings.skill import ANCHORS, STRONGEST
from matches.game.strategies import STRATEGIES


def rate(*ratings, places=(1, 2)):
    seated = enumerate(zip(places, ratings, strict=True))
    skill.rate([skill.Result(seat, *result) for seat, result in seated], timezone.now())


def bot(strategy):
    return Rating(pk=100, strategy=strategy)


def test_every_house_bot_has_an_anchor_that_no_result_moves():
    for strategy in STRATEGIES:
        house = bot(strategy)
        rate(Rating(pk=1), house)
        assert house.points == ANCHORS[strategy]


@pytest.mark.parametrize(
    "victims",
    [
        [bot(name) for name in ("random", "rank-match", "counter", "house", "perfect")],
        [Rating(pk=2)],
        [Rating(pk=2, mu=mu_of(2400), sigma=1, matches=500)],
    ],
    ids=["weaker bots", "a newcomer", "a champion"],
)
def test_no_number_of_easy_wins_lifts_anybody_above_hard(victims):
    farmer = Rating(pk=1)

    for victim in islice(cycle(victims), 1000):
        rate(farmer, victim)

    assert 1500 < farmer.points < STRONGEST


def test_beating_hard_does():
    champion = Rating(pk=1)
    for _ in range(10):
        rate(champion, bot("master"))

    assert champion.points > STRONGEST


def test_third_place_behind_a_shared_win_loses_ground():
    newcomers = [Rating(pk=pk) for pk in range(1, 5)]

    rate(*newcomers, places=(1, 1, 3, 4))

    first, level, third, last = (each.points for each in newcomers)
    assert first == level > 1500 > third > last


def test_losing_to_hard_again_and_again_says_less_than_losing_to_easy():
    learner, hopeless = Rating(pk=1), Rating(pk=2)
    for _ in range(60):
        rate(bot("master"), learner), rate(bot("random"), hopeless)

    assert hopeless.points < ANCHORS["random"] < learner.points == 1405
