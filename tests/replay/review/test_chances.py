from itertools import product
from random import Random
from statistics import fmean

import pytest
from numpy.random import default_rng

from benchmarks.calibration import FIELD, rate_matches
from matches.game.grades import Options
from matches.game.playback import Playback
from matches.game.strategies import STRATEGIES
from replay.review import certainty, estimates, sampled
from replay.review.lessons import percent
from replay.review.scorecard import scorecard_of
from tests.replay.support import games_of, public_state, random_game


def every_set_of_winners(game):
    """By brute force, on the rules themselves."""
    if game.is_over:
        return {game.winners}
    played, rest = game.deck[: len(game.rounds)], game.deck[len(game.rounds) :]
    decks = [(*played, *rest[turn:], *rest[:turn]) for turn in range(len(rest))]
    return {
        winners
        for deck, bids in product(decks, product(*game.hands))
        for winners in every_set_of_winners(game._replace(deck=deck).play_round(bids))
    }


@pytest.mark.parametrize(("seats", "rounds"), [(2, 8), (2, 10), (3, 9), (4, 9), (4, 11)])
def test_a_chance_is_0_or_1_exactly_when_every_ending_agrees(seats, rounds, monkeypatch):
    # So few endings miss real possibilities, which leaves the search to find them.
    monkeypatch.setattr(sampled, "ENDINGS", 2)
    rng = Random(rounds)
    for _ in range(25):
        game = random_game(seats, rounds, rng)
        endings = every_set_of_winners(game)
        for seat, chance in enumerate(sampled.closing_chances(game, default_rng(1))):
            assert (chance == 0) == all(seat not in winners for winners in endings)
            assert (chance == 1) == all(seat in winners for winners in endings)


def test_a_lead_greater_than_all_the_points_left_is_certain_early():
    games = games_of([8, 7, 6, 5], (2, 1), (3, 2), (4, 3), (5, 4))
    *_, ahead, level_at_worst, out_of_reach = (
        sampled.closing_chances(game, default_rng(1)) for game in games
    )
    assert 0 < ahead[1] < ahead[0] < 1
    # A lead of 21 with 21 points left is at least a shared win, and the other seat may share it.
    assert 0 < level_at_worst[1] < level_at_worst[0] == 1
    assert out_of_reach == [1, 0]


def test_hopeless_cards_settle_a_match_unless_the_search_runs_out(monkeypatch):
    position = certainty.Position(((1, 2, 3), (9, 10, 11)), (10, 0), 0, (6, 7, 8))
    assert not certainty.may_win(position, 0)
    monkeypatch.setattr(certainty, "MOST_ROUNDS_TRIED", 5)
    assert certainty.may_win(position, 0)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (1e-9, "<1%"), (0.005, "<1%"), (0.704, "70%"), (0.995, ">99%"), (1, "100%")],
)
def test_only_a_certainty_reads_0_or_100_percent(chance, words):
    assert percent(chance) == words


def test_likely_winners_win_about_as_often_as_they_are_rated(monkeypatch):
    monkeypatch.setattr(sampled, "ENDINGS", 100)
    monkeypatch.setattr(certainty, "MOST_ROUNDS_TRIED", 0)
    quick = [each for each in FIELD if not STRATEGIES[each.player.name].slow]
    ratings = [each for seats in (3, 4) for each in rate_matches(seats, 20, 1, quick)]
    for low, high in [(0, 0.2), (0.2, 0.6), (0.6, 1)]:
        rated, won = zip(*(each for each in ratings if low < each.chance < high), strict=True)
        assert fmean(won) == pytest.approx(fmean(rated), abs=0.08)


def test_estimates_repeat_and_know_nothing_of_what_came_later():
    first = (5, 6, 7)
    one = estimates.estimate(public_state(games_of([4, -2, 8], first, (1, 2, 3), (9, 8, 1))[-1]))
    other = estimates.estimate(public_state(games_of([4, -2, 1], first, (9, 3, 1), (2, 1, 4))[-1]))
    assert one["grades"][:2] == other["grades"][:2]
    assert one["grades"][2] != other["grades"][2]


@pytest.mark.parametrize("seed", range(3))
def test_at_four_seats_a_cost_is_measured_from_the_chance_shown_before_it(seed, monkeypatch):
    monkeypatch.setattr(sampled, "ENDINGS", 200)
    public = public_state(random_game(4, 11, Random(seed)))
    found, games = estimates.estimate(public), Playback(public).games
    chances = estimates.chances_in(found)
    assert len(set(chances[0])) == 1
    assert chances[-1] == [seat in games[-1].winners for seat in range(4)]
    mistakes = [
        (seat, bid) for seat in range(4) for bid in scorecard_of(games, found, seat).mistakes
    ]
    assert mistakes
    for seat, bid in mistakes:
        assert bid.cost == pytest.approx(chances[bid.round - 1][seat] - bid.chance)
        assert found["reasons"][bid.round - 1][seat]["worse"]["card"] == bid.card


def test_an_estimated_cost_is_a_mistake_only_when_it_is_clear_of_the_noise(monkeypatch):
    def options(seed):
        return Options(game.hands[0], sampled.Sample(game, 0, default_rng(seed)).grade)

    game = games_of([8, 7, 6, 5, 4, 1], *[(card, card + 1, card + 2) for card in range(1, 6)])[-1]
    game = game._replace(scores=(10, 10, 10))
    monkeypatch.setattr(sampled, "ENDINGS", 10_000)
    truth = options(0)
    monkeypatch.setattr(sampled, "ENDINGS", 200)
    samples = [options(seed) for seed in range(1, 20)]
    named = {card for each in samples for card in each.hand if each.is_mistake(card)}
    assert named
    assert all(truth.cost(card) > 0.01 for card in named)
    assert any(each.cost(card) > 0.01 for each in samples for card in each.good)

    for each in samples:
        worst_good = min(map(each.chance, each.good))
        assert all(each.chance(card) < worst_good for card in filter(each.is_mistake, each.hand))
