"""Every claim in the guide to playing well, put to the solver."""

import pytest

from matches.game.grades import Options
from replay.learn.guide import POSITIONS
from replay.review.exact import grade_of

GAMES = {position.name: position.game for position in POSITIONS}


def options_at(name):
    return Options(GAMES[name].hands[0], grade_of(GAMES[name], 0))


def shown(name):
    """The stake, the prizes to come, both hands and the reader's lead."""
    game = GAMES[name]
    return game.stake, sorted(game.deck[game.round :]), *game.hands, game.scores[0] - game.scores[1]


def chances(name):
    options = options_at(name)
    return {card: options.chance(card) for card in options.hand}


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position.name)
def test_the_good_cards_are_those_of_the_coach(position):
    assert list(position.good) == options_at(position.name).good


def test_perfect_play_pays_little_for_the_smallest_lantern():
    options = options_at("worth")

    assert (GAMES["worth"].round, GAMES["worth"].stake) == (1, 1)
    assert [options.chance(card) for card in (2, 3, 4, 5)] == pytest.approx([0.5] * 4, abs=0.01)
    assert [round(options.chance(card), 2) for card in (1, 11)] == [0.49, 0.06]


def test_the_card_that_beats_all_theirs_is_kept_for_the_big_prize():
    assert shown("save") == (2, [3, 8], (6, 7, 11), (6, 9, 10), 3)
    assert chances("save") == {6: 1, 7: 1, 11: 0}
    assert GAMES["save"].play_rounds([(6, 9), (11, 6), (7, 10)]).winners == (0,)


def test_the_storm_is_worth_the_only_high_card():
    assert shown("storm") == (-3, [1, 2], (1, 2, 11), (5, 8, 10), 2)
    assert chances("storm") == {1: 0.5, 2: 0.5, 11: 1}


def test_the_tie_wins_as_surely_as_the_prize():
    assert shown("tie") == (8, [3, 4], (7, 8, 11), (1, 2, 11), 1)
    assert options_at("tie").grade["results"][-1] == [1, 1, 1]


def test_only_a_coin_is_safe_in_the_last_position():
    options = options_at("mix")

    assert shown("mix") == (7, [8], (7, 11), (3, 11), -5)
    assert options.grade["results"] == [[1, 0], [0, 1]]
    assert (options.mix, options.grade["value"]) == ({7: 0.5, 11: 0.5}, 0.5)


@pytest.mark.django_db
@pytest.mark.parametrize(("number", "position"), list(enumerate(POSITIONS, 1)))
def test_a_pick_is_judged_and_explained(client, number, position):
    address = f"/learn/guide/{number}"
    assert "<h2>" not in client.get(address).text

    for card in position.game.hands[0]:
        page = client.post(address, {"card": card}, follow=True).text
        assert ("Right!" in page, "<h2>" in page) == (card in position.good, True)


@pytest.mark.django_db
def test_what_the_guide_does_not_have_is_refused(client):
    assert client.get("/learn/guide/6").status_code == 404
    assert "6, 7 or 11" in client.post("/learn/guide/2", {"card": "5"}).text
    assert client.get("/learn/guide/2/5").url == "/learn/guide/2"
