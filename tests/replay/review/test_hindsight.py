import pytest
from django.template.loader import render_to_string

from replay.display import Replay
from replay.review.display import Review
from replay.review.hindsight import look_back
from tests.replay.support import games_of, public_state


@pytest.mark.parametrize(
    ("prize", "bids", "cheapest", "lost"),
    [
        (5, (9, 2), [3, 10], [0, 0]),
        (8, (11, 11), [None, None], [0, 0]),
        (5, (3, 11), [None, 4], [0, 0]),
        (8, (11, 11, 2), [None, None, 1], [8, 8, 0]),
        (5, (7, 7, 3, 3), [8, 8, 4, 4], [5, 5, 0, 0]),
        (-2, (9, 2), [3, 10], [0, 0]),
        (-3, (1, 1, 9, 10), [1, 1, 1, 1], [0, 0, 3, 0]),
        (-2, (4, 4, 4, 11), [4, 4, 4, None], [0, 0, 0, 2]),
        (-1, (5, 3, 8), [3, 5, 3], [0, 0, 0]),
    ],
)
def test_the_cheapest_card_and_the_points_lost_in_a_round(prize, bids, cheapest, lost):
    games = games_of([prize], bids)
    facts = [look_back(games, seat)[0] for seat in range(len(bids))]
    assert [fact.cheapest for fact in facts] == cheapest
    assert [fact.lost for fact in facts] == lost


def test_the_cheapest_card_is_one_still_in_hand():
    games = games_of([1, 5], (3, 1), (9, 2))
    assert look_back(games, 0)[1].cheapest == 4


def test_the_stake_decides_what_to_aim_for_and_not_the_newest_prize():
    games = games_of([5, -1], (7, 7), (9, 2))
    assert look_back(games, 0)[1].cheapest == 3


def test_points_in_the_pot_are_lost_once_and_only_by_a_seat_that_misses_it():
    games = games_of([5, 3, 1, 2], (7, 7), (8, 8), (9, 2), (4, 4))
    assert [fact.lost for fact in look_back(games, 0)] == [0, 0, 0, 2]
    assert [fact.lost for fact in look_back(games, 1)] == [5, 3, 0, 2]


@pytest.mark.parametrize(
    ("prize", "bids", "words"),
    [
        (5, (9, 2), "the 3 was the lowest card that could take the +5."),
        (5, (2, 9), "the 10 was the lowest card that could take the +5."),
        (5, (7, 7), "the 8 was the lowest card that could take the +5. Equal bids cost 5 points."),
        (5, (11, 11), "no card in the hand could take the +5."),
        (5, (2, 11), "could take the +5. With the 11, nobody would take it."),
        (5, (2, 11, 10), "no card in the hand could take the +5."),
        (-2, (9, 4), "the 5 was the lowest card that could avoid the −2."),
        (-2, (4, 4), "the 5 was the lowest card that could avoid the −2."),
        (-2, (3, 11), "could avoid the −2. With the 11, nobody would take it."),
        (-2, (1, 5, 8), "could avoid the −2. That card cancels an equal bid."),
        (-2, (5, 5, 8), "could avoid the −2. That card cancels an equal bid."),
        (-2, (9, 4, 4), "With the 4, nobody would take it. Equal bids cost 2 points."),
    ],
)
def test_hindsight_tells_a_win_from_a_tie_in_plain_words(prize, bids, words):
    game = games_of([prize], bids)[-1]
    [reviewed] = Review(Replay(public_state(game)), None).seat.bids
    said = render_to_string("replay/coach.html#hindsight", {"reviewed": reviewed})
    assert " ".join(said.split()).endswith(words)
