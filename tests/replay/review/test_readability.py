from random import Random

import pytest
from pytest_django.asserts import assertContains

from matches import services
from matches.game.rules import CARDS, PRIZES, shuffled_deck
from matches.game.strategies.fixed import rank
from matches.records.snapshot import load
from replay.review import history
from replay.review.habits import Choice, Readability, guess_through, tally
from tests.support.tables import account, guest, play_out, play_round, table


def match_of(deck, choose):
    hand, choices = CARDS, []
    for stake in deck:
        choices.append(Choice(stake, hand, choose(stake, hand)))
        hand = [card for card in hand if card != choices[-1].card]
    return choices


def by_rank(stake, hand):
    return rank(stake)


@pytest.fixture
def ada(django_user_model):
    return django_user_model.objects.create_user("Ada")


def play(user, rounds=11):
    entrants = account(user), guest()
    code = table(*entrants)
    play_out(code, *entrants, rounds=rounds)
    return code, entrants


def test_a_creature_of_habit_is_read_and_a_random_player_is_not():
    rng = Random(1)
    decks = [shuffled_deck(rng) for _ in range(100)]
    habitual = Readability([match_of(deck, by_rank) for deck in decks])
    erratic = Readability([match_of(deck, lambda _, hand: rng.choice(hand)) for deck in decks])
    assert (habitual.guessed_percent, habitual.chance_percent) == (100, 20)
    assert erratic.guessed_percent == pytest.approx(20, abs=4)
    assert "Your bids are easy to guess" in habitual.verdict
    assert "hard to guess" in erratic.verdict


def test_a_match_is_guessed_from_earlier_ones_alone_and_never_for_its_last_card():
    first = match_of(PRIZES, by_rank)
    contrary = match_of(PRIZES, lambda _, hand: hand[-1])
    assert guess_through([[], first]).made == 0
    made, right, by_chance = guess_through([first, contrary])
    assert (made, right) == (10, 5)
    assert by_chance == pytest.approx(sum(1 / cards for cards in range(2, 12)))


def test_stakes_beyond_any_prize_share_the_outer_rows():
    choices = [Choice(15, CARDS, 11), Choice(8, CARDS, 11), Choice(-5, CARDS, 2)]
    assert tally([choices]) == {(8, 11): 2, (-3, 2): 1}


def test_only_the_player_s_own_bids_in_ended_matches_count(ada):
    code, entrants = play(ada, rounds=0)
    play_round(code, entrants, [4, 5])
    services.play_turn_now(code)
    hands = load(code).game.hands
    play_round(code, entrants, [hand[0] for hand in hands])
    services.hand_to_bot(code, load(code).seats[0].pk)
    play_round(code, entrants, [hand[-1] for hand in hands])
    assert history.choices_by_match(ada.pk) == []

    first, _, third, _ = services.abandon(code).game.rounds
    assert history.choices_by_match(ada.pk) == [
        [Choice(first.stake, CARDS, 4), Choice(third.stake, hands[0], hands[0][0])]
    ]


def test_the_latest_matches_are_read_in_three_queries(ada, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(history, "WINDOW", 3)
    for rounds in (1, 2, 3, 4):
        services.abandon(play(ada, rounds)[0])
    with django_assert_num_queries(3):
        assert list(map(len, history.choices_by_match(ada.pk))) == [2, 3, 4]


def test_it_is_for_the_signed_in_player_s_eyes_only(client, ada, django_user_model):
    play(ada)
    assert client.get("/readability/").status_code == 403
    client.force_login(django_user_model.objects.create_user("Bo"))
    assertContains(client.get(f"/readability/?user={ada.pk}"), "Finish a match")

    client.force_login(ada)
    assertContains(client.get("/readability/"), "Finish another match")
    play(ada)
    response = client.get("/readability/")
    for words in ("guessed by a program", "From your latest 2 matches"):
        assertContains(response, words)
    assert "no-store" in response["Cache-Control"]
