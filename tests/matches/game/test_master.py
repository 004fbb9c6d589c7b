import subprocess
import sys
from random import Random

import numpy as np
import pytest

from benchmarks.strategies.practice import card_counter
from bots.balance import contestant
from matches.game.arrays import mask_of
from matches.game.rules import Game, shuffled_deck
from matches.game.secrecy import state_for
from matches.game.simulation import play_game, play_games
from matches.game.solution.answers import solve
from matches.game.strategies.master import duel, kelly, master, styles, training
from matches.game.strategies.master.values import AGAINST_BEST, AGAINST_RANDOM, activations
from matches.game.table import Player, offline_table

ADA = Player("Ada", "human")


def view(game, seat=0, player=ADA):
    return state_for(offline_table(game, (player,) * len(game.hands)), seat)


def after(rounds, *names, seed=1, auto=()):
    """A game between these strategies, stopped after so many rounds."""
    rng = Random(seed)
    whole = play_game([contestant(name) for name in names], shuffled_deck(rng), rng)
    game = Game.deal(len(names), whole.deck)
    for resolved in whole.rounds[:rounds]:
        game = game.play_round(resolved.bids, auto)
    return game


@pytest.mark.parametrize(
    ("others", "games", "at_least"),
    [(["random"], 20, 15), (["counter"], 20, 15), (["house"], 30, 16), (["house"] * 3, 8, 4)],
)
def test_it_beats_the_other_strategies(others, games, at_least):
    table = [contestant(name) for name in ("master", *others)]
    assert play_games(table, range(games), seed=1).sole_wins[0] >= at_least


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_it_advises_on_any_past_position_from_the_public_facts_alone(seats):
    for rounds in (0, 4, 7, 9, 10):
        game = after(rounds, *["random"] * seats, seed=rounds)
        card = master(view(game, seats - 1), Random(5))
        assert type(card) is int
        assert card in game.hands[-1]

        duel.plan_round.cache_clear()
        labelled = Player("Moth", "bot", strategy="house")
        assert master(view(game.bid(0, game.hands[0][0]), seats - 1, labelled), Random(5)) == card


def test_the_most_damaging_replies_never_take_more_than_the_allowance():
    rng = Random(2)
    for _ in range(5):
        turns, taken = (), 0
        for prize in shuffled_deck(rng):
            plan = duel.plan_round(turns, prize)
            # Play along with the forecast at first, to draw the master out.
            forecast = plan.outlook.belief @ plan.style_bids
            reply = forecast.argmax() if len(turns) < 3 else plan.gains.argmin()
            taken -= plan.gains[reply]
            assert taken <= duel.OPENING_ALLOWANCE + 1e-4
            assert plan.chances.sum() == pytest.approx(1)
            mine = rng.choices(plan.outlook.mine, plan.chances)[0]
            turns += (duel.Turn(prize, mine, plan.outlook.theirs[reply]),)


@pytest.mark.parametrize("name", ["rank-match", "counter", "house"])
def test_it_learns_to_forecast_a_steady_opponent(name):
    game = after(7, "random", name)
    state, hand = view(game, 1), game.hands[1]
    bids = [contestant(name).choose(state, Random(seed)) for seed in range(300)]
    chances = styles.bid_chances(game.stake, hand, state["prizes_left"])
    assert styles.belief_about(state["rounds"], 1) @ chances == pytest.approx(
        [bids.count(card) / 300 for card in hand], abs=0.15
    )


@pytest.mark.parametrize("edge", [0.5, 0.6, 0.9])
def test_it_stakes_what_kelly_would_on_a_coin(edge):
    pennies, allowance = np.array([[1.0, -1.0], [-1.0, 1.0]]), 0.3
    forecast = np.array([edge, 1 - edge])
    _, gains = kelly.growth_mix(pennies, forecast, np.zeros(2), allowance)
    stake = (2 * edge - 1) * (allowance + kelly.CUSHION)
    assert gains == pytest.approx([stake, -stake], abs=0.002)


def test_it_expects_a_player_who_tops_the_card_kept_for_each_stake():
    rng = Random(4)
    game = Game.deal(2, shuffled_deck(rng))
    for _ in range(6):
        game = game.play_round([rng.choice(game.hands[0]), card_counter(view(game, 1), rng)])
    state = view(game)
    plan = duel.plan_round(duel.turns_of(state, 0), state["prize"])
    forecast = dict(zip(game.hands[1], plan.outlook.belief @ plan.style_bids, strict=True))
    assert forecast[card_counter(view(game, 1), rng)] > 0.5
    assert styles.belief_about(state["rounds"], 1) == pytest.approx(plan.outlook.belief)


def test_cards_that_the_clock_played_say_nothing_of_style():
    state = view(after(5, "random", "rank-match", auto=[1]))
    plan = duel.plan_round(duel.turns_of(state, 0), state["prize"])
    assert plan.outlook.belief == pytest.approx(styles.PRIOR)
    assert styles.belief_about(state["rounds"], 1) == pytest.approx(styles.PRIOR)


def test_imagined_bids_follow_the_forecast():
    hand, later, luck = [1, 4, 5, 9], [-3, 2, 8], np.random.default_rng(1).random((3, 1, 2000))
    mask, every_style = np.array(mask_of(hand)), np.arange(len(styles.STYLES))[:, None]
    worths = styles.worths(np.array(3), mask, np.array(later))
    bids = styles.draw_bids(every_style, worths, mask, len(hand), luck)
    seen = (bids[:, :, None] == hand).mean(axis=1)
    assert seen == pytest.approx(styles.bid_chances(3, hand, later), abs=0.04)


@pytest.mark.parametrize("rounds", range(10))
def test_it_plays_by_the_exact_values_except_in_rounds_4_to_6_where_it_is_near(rounds):
    state = view(after(rounds, "house", "house", seed=3))
    position = duel.plan_round(duel.turns_of(state, 0), state["prize"]).position
    exact = np.array([list(row.values()) for row in solve(state).results.values()])
    game = AGAINST_BEST.payoffs(position, duel.depth_for(position))
    error = abs((game + 1) / 2 - exact).mean()
    assert 0 < error < 0.02 if rounds in (3, 4, 5) else error < 1e-6


def test_each_network_against_random_play_agrees_with_its_look_ahead():
    for cards in AGAINST_RANDOM.networks:
        positions = training.sample(cards, 11, np.random.default_rng(cards))
        errors = AGAINST_RANDOM.value(positions) - AGAINST_RANDOM.look_ahead(positions)
        assert np.median(abs(errors)) < 0.05


def test_training_fits_its_examples():
    rng = np.random.default_rng(1)
    positions = training.sample(3, 100, rng)
    features, targets = AGAINST_BEST.features(positions), AGAINST_BEST.value(positions)
    network = training.fit(AGAINST_BEST, features, targets.astype(np.float32), 300, rng)
    fitted = AGAINST_BEST.estimate(activations(network, features)[-1][..., 0])
    assert abs(fitted - targets).mean() < abs(targets).mean() / 4


def test_listing_the_strategies_does_not_load_numpy():
    check = "import sys, bots, bots.balance; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
