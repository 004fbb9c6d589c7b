import json
from collections import Counter
from random import Random

import numpy as np
import pytest

from bots.balance import contestant
from matches.game.rules import PRIZES, Game
from matches.game.secrecy import state_for
from matches.game.simulation import Contestant, StrategyFailed, interval, play_game, play_games
from matches.game.table import Player, offline_table


def agent(choose, name="mine"):
    return Contestant(Player(name, "agent"), lambda state, rng: choose(state))


def lowest(state):
    return state["you"]["hand"][0]


@pytest.mark.parametrize("kind", ["agent", "bot"])
def test_a_strategy_sees_exactly_what_a_live_seat_would(kind):
    seen = []
    spy = Contestant(Player("spy", kind), lambda state, rng: seen.append(state) or lowest(state))
    seated = [contestant("house"), spy, contestant("random")]
    played = play_game(seated, PRIZES, Random(1))

    game, players = Game.deal(3, PRIZES), tuple(each.player for each in seated)
    for state, resolved in zip(seen, played.rounds, strict=True):
        assert state == state_for(offline_table(game, players), 1)
        game = game.play_round(resolved.bids)


def test_a_function_that_changes_its_state_harms_nobody():
    def vandal(state):
        for seat in state["seats"]:
            seat["hand"].clear()
        state["rounds"].clear()
        return state["you"]["hand"].pop(0)

    def against(choose):
        return play_game([agent(choose), contestant("master")], PRIZES, Random(1))

    assert against(vandal) == against(lowest)


def test_everyone_sits_in_every_seat_equally_often():
    seats = Counter()

    def note_seat(state):
        seats[state["you"]["seat"]] += state["round"] == 1
        return lowest(state)

    play_games([agent(note_seat), contestant("random"), contestant("house")], range(12), seed=1)
    assert seats == {0: 4, 1: 4, 2: 4}


def test_a_shared_win_counts_for_each_sharer_and_outright_for_neither():
    tally = play_games([contestant("rank-match")] * 2, range(5), seed=1)
    assert (tally.wins, tally.sole_wins) == ((5, 5), (0, 0))


@pytest.mark.parametrize("convert", [float, str, np.int64, np.float32, np.array])
def test_a_card_may_be_given_in_any_form_that_the_api_takes(convert):
    seated = [agent(lambda state: convert(lowest(state))), contestant("random")]
    bids = [resolved.bids[0] for resolved in play_game(seated, PRIZES, Random(1)).rounds]
    assert json.dumps(bids) == json.dumps(list(range(1, 12)))


@pytest.mark.parametrize(("answer", "hint"), [(None, "return statement"), ([7], "one number")])
def test_a_common_slip_is_named(answer, hint):
    with pytest.raises(StrategyFailed, match=hint):
        play_game([contestant("random"), agent(lambda state: answer)], PRIZES, Random(1))


@pytest.mark.parametrize(
    "answer", [0, 12, 7.5, True, np.array(True), None, "seven", [7], float("nan")]
)
def test_anything_else_is_an_illegal_card(answer):
    with pytest.raises(StrategyFailed, match=r"In round 1, mine played .*, but its hand is"):
        play_game([contestant("random"), agent(lambda state: answer)], PRIZES, Random(1))


def test_a_failure_ends_with_the_state_as_it_was_given():
    def pop_twice(state):
        state["you"]["hand"].pop(0)
        return state["you"]["hand"].pop(0)

    with pytest.raises(StrategyFailed, match="In round 11, mine raised IndexError") as failure:
        play_game([agent(pop_twice), contestant("random")], PRIZES, Random(1))
    *_, last_line = str(failure.value).splitlines()
    assert json.loads(last_line)["you"]["hand"] == [1]
    assert "in pop_twice" in str(failure.value)


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_intervals_are_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)
