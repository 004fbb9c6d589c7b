from statistics import fmean

import pytest
from django.template.loader import render_to_string

from matches.game.grades import Options
from replay.review.estimates import estimate
from replay.review.exact import grade_of, grades_through
from replay.review.lessons import parts_of
from replay.review.scorecard import scorecard_of
from tests.replay.support import BIDS, DECK, games_of, public_state

OPENING = BIDS[:4]


def record(games, seat=0, **options):
    return scorecard_of(games, estimate(public_state(games[-1])), seat, **options)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    "bids",
    [
        BIDS,
        [*OPENING, (4, 11), (5, 5), (10, 10), (9, 6), (8, 7), (7, 8), (6, 9)],
        [*BIDS[:3], *[(card, card) for card in range(4, 12)]],
    ],
    ids=["lost", "with a pot", "shared"],
)
def test_the_parts_of_every_round_add_up_to_the_result(bids, seat):
    games = games_of(DECK, *bids)
    graded, winners = record(games, seat).bids, games[-1].winners
    result = (seat in winners) / len(winners)
    assert 0.5 + sum(sum(bid.swing) for bid in graded) == pytest.approx(result, abs=1e-9)
    assert all(bid.swing.own_bid <= 0 <= bid.swing.their_bid for bid in graded)
    assert 50 + sum(part.hundredths for part in parts_of(graded, 0.5)) == 100 * result


def test_a_match_that_is_solved_once_has_the_grades_of_its_rounds_solved_apart():
    games = games_of(DECK, *BIDS)[:-1]
    assert grades_through(games) == [[grade_of(game, seat) for seat in (0, 1)] for game in games]


def test_the_guess_and_the_luck_each_average_zero():
    game = games_of(DECK, *BIDS[:5])[-1]
    mine, theirs = (Options(game.hands[seat], grade_of(game, seat)).mix for seat in (0, 1))
    guesses = {
        (a, b): record(games_of(DECK, *BIDS[:5], (a, b))).bids[5].swing.guess
        for a in mine
        for b in theirs
    }
    mean = sum(mine[a] * theirs[b] * guess for (a, b), guess in guesses.items())
    assert mean == pytest.approx(0, abs=1e-5)
    assert max(map(abs, guesses.values())) > 0.01

    after_each_prize = (games_of([*DECK[:4], prize], *BIDS[:5]) for prize in DECK[4:])
    lucks = [record(games).bids[3].swing.luck for games in after_each_prize]
    assert fmean(lucks) == pytest.approx(0, abs=1e-5)
    assert max(lucks) > 0.001


def test_a_card_that_perfect_play_sometimes_bids_is_never_a_mistake():
    grade = {"value": 0.5, "cards": [0.5, 0.4, 0.4], "mix": [0.99, 0.01, 0]}
    assert Options((1, 2, 3), grade).good == [1, 2]
    for bid in record(games_of(DECK, *BIDS)).bids:
        assert all(bid.options.cost(card) < 1e-5 for card, p in bid.options.mix.items() if p)


def test_the_cards_of_the_clock_and_of_a_bot_are_not_the_player_s():
    games = games_of(DECK, *BIDS)
    own = record(games)
    assert 4 in [bid.round for bid in own.mistakes]
    assert own.accuracy == 1 - len(own.mistakes) / own.counted

    by_clock = [*games[:4], games[3].play_round(BIDS[3], auto=[0])]
    for other in (record(by_clock), record(games, bot_from_round=4)):
        assert other.bids[3].stand_in
        assert all(bid.round < 4 for bid in other.mistakes)
        causes = [part.cause for part in parts_of(other.bids, 0.5)]
        assert other.bids[3].stand_in in causes


def test_throwing_a_match_away_early_earns_no_accuracy_and_is_still_taught_by_points():
    # Its highest cards on the smallest stakes, and its lowest on the largest.
    deck = (1, 2, -1, 3, -2, 4, 8, 7, 6, 5, -3)
    own, theirs = (11, 10, 9, 8, 7, 6, 1, 2, 3, 4, 5), (2, 3, 1, 5, 4, 7, 11, 10, 9, 8, 6)
    scorecard = record(games_of(deck, *zip(own, theirs, strict=True)))
    settled = [bid for bid in scorecard.bids if bid.options.is_settled]
    assert scorecard.accuracy == 0
    assert scorecard.counted + len(settled) == 11
    assert any(bid.waste and bid.card not in bid.options.good_for_points for bid in settled)


@pytest.mark.parametrize(
    ("good", "words"),
    [([2], "card: 2."), ([2, 3, 4], "cards: 2, 3 and 4."), ([1, 2, 3, 4], "cards: 1 to 4.")],
)
def test_good_cards_are_listed_as_people_would_say_them(good, words):
    hand = range(1, 7)
    grade = {"value": 1, "cards": [card in good for card in hand]}
    context = {"options": Options(hand, grade)}
    assert render_to_string("replay/coach.html#good_cards", context).strip().endswith(words)
