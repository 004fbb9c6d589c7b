import copy
import pickle
import random
from functools import partial

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from bots import play
from bots.rl import as_strategy, example, gym_env, observe, parallel_env
from matches.game.simulation import Contestant, play_games
from matches.game.strategies import STRATEGIES
from matches.game.table import Player

TABLES = [{"seats": 2}, {"seats": 4}, {"seats": 4, "bots": ["house", "random"], "reward": "points"}]


def episode(env, seed):
    """Every step of a game in which the agents play whatever their masks allow."""
    observations, _ = env.reset(seed=seed)
    for number, agent in enumerate(env.agents):
        env.action_space(agent).seed(number)
    while env.agents:
        masks = {agent: seen["action_mask"] for agent, seen in observations.items()}
        step = env.step({agent: env.action_space(agent).sample(masks[agent]) for agent in masks})
        observations = step[0]
        yield step


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("table", TABLES)
def test_it_passes_pettingzoos_own_tests(table):
    parallel_api_test(parallel_env(**table))
    parallel_seed_test(partial(parallel_env, **table))


@pytest.mark.parametrize("table", TABLES)
def test_observations_fit_their_space_and_masks_are_hands(table):
    env = parallel_env(**table)
    for observations, *_, infos in episode(env, seed=1):
        for agent, seen in observations.items():
            state = infos[agent]["state"]
            assert env.observation_space(agent).contains(seen)
            assert list(seen["action_mask"].nonzero()[0] + 1) == state["you"]["hand"]
            assert state["rounds"][-1]["auto"] == []


def test_a_seed_fixes_the_games_that_follow_it_and_other_seeds_differ():
    def two_games(seed):
        env = parallel_env(bots=["house"])
        return [list(episode(env, each))[-1][-1]["player_0"]["state"] for each in (seed, None)]

    first, second = two_games(7)
    assert [first, second] == two_games(7)
    assert first != second
    assert first != two_games(8)[0]


@pytest.mark.parametrize("seed", range(3))
def test_rewards_follow_the_result_and_sum_to_zero(seed):
    *early, (_, last, *_, infos) = episode(parallel_env(3), seed)
    winners = infos["player_0"]["state"]["winners"]
    assert not any(any(step[1].values()) for step in early)
    assert [seat for seat, reward in enumerate(last.values()) if reward > 0] == winners
    assert sum(last.values()) == pytest.approx(0)

    steps = list(episode(parallel_env(2, reward="points"), seed))
    ours, theirs = (seat["score"] for seat in steps[-1][-1]["player_0"]["state"]["seats"])
    assert sum(step[1]["player_0"] for step in steps) == ours - theirs


def test_a_spent_card_counts_as_a_missed_turn():
    env = parallel_env(render_mode="ansi")
    env.reset(seed=0)
    env.step({"player_0": 0, "player_1": 0})

    env.step({"player_0": 0, "player_1": 1})

    assert "(played by the clock) and Seat 1 bid 2." in env.render()


def test_a_bot_is_named_as_at_a_live_table():
    _, infos = parallel_env(bots="Easy").reset()

    assert [seat["strategy"] for seat in infos["player_0"]["state"]["seats"]] == [None, "random"]


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="seats must be one of 2, 3 and 4, not 5"):
        parallel_env(5)
    with pytest.raises(ValueError, match="A bot must be one of random"):
        parallel_env(bots=["nobody"])
    env = parallel_env()
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})
    env.reset()
    with pytest.raises(ValueError, match="player_1 did not"):
        env.step({"player_0": 0})
    with pytest.raises(ValueError, match="not -1"):
        env.step({"player_0": 0, "player_1": -1})


def test_every_seat_sees_itself_first():
    env = parallel_env(2)
    env.reset(seed=0)
    as_first = env.step({"player_0": 10, "player_1": 0})[0]["player_0"]
    env.reset(seed=0)
    as_second = env.step({"player_0": 0, "player_1": 10})[0]["player_1"]

    assert list(as_first["observation"]) == list(as_second["observation"])


def test_the_example_learns_and_takes_a_live_seat(server, monkeypatch, capsys):
    choose = as_strategy(policy := example.train())
    learner = Contestant(Player("learner", "agent"), lambda state, rng: choose(state))
    opponent = Contestant(Player("opponent", "bot"), STRATEGIES[example.OPPONENT].choose)
    assert play_games([learner, opponent], range(50), seed=0).sole_wins[0] >= 45

    monkeypatch.setenv("BASE", server.url)
    monkeypatch.setattr(example, "train", lambda: policy)
    example.main()
    assert "the match is over: you" in capsys.readouterr().out


def test_a_live_seat_observes_as_the_environment_does(server):
    space = parallel_env().observation_space("player_0")

    def policy(seen):
        assert space.contains(seen)
        return seen["action_mask"].argmax()

    state = play(as_strategy(policy), base=server.url, bots=["random"] * 3)

    assert not observe(state)["action_mask"].any()


def last_state(env, seed):
    return list(episode(env, seed))[-1][-1]["player_0"]["state"]


def test_unseeded_copies_deal_their_own_decks():
    env = parallel_env(bots="house")
    env.reset()

    states = [last_state(pickle.loads(pickle.dumps(env)), None) for _ in range(4)]

    assert len({tuple(each["prize"] for each in state["rounds"]) for state in states}) == 4


def test_an_opponent_may_be_a_function_or_a_file_that_hears_the_result(tmp_path):
    frozen = tmp_path / "frozen.py"
    frozen.write_text(
        "def choose(state): return state['you']['hand'][-1]\n"
        "def on_finish(state): open('ending', 'w').close() if state['winners'] else 0"
    )
    env = parallel_env(bots=[as_strategy(lambda seen: seen["action_mask"].argmax()), frozen])

    state = last_state(copy.deepcopy(env), seed=1)

    assert [each["bids"][1:] for each in state["rounds"]] == [[n, 12 - n] for n in range(1, 12)]
    assert (tmp_path / "ending").exists()


def test_the_seed_covers_a_function_s_draws_and_leaves_the_trainer_s_alone():
    env = parallel_env(bots=lambda state: random.choice(state["you"]["hand"]))
    before = random.getstate()

    assert last_state(env, seed=1) == last_state(env, seed=1)
    assert random.getstate() == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"bots": ["random", "counter"], "reward": "points"}])
def test_gym_env_passes_gymnasium_s_checker(options):
    check_env(gym_env(**options), skip_render_check=True)


def test_gym_env_is_the_first_seat_of_the_parallel_one():
    env, table = gym_env(["house", "random"]), parallel_env(bots=["house", "random"])
    env.reset(seed=4), table.reset(seed=4)

    for card in range(11):
        assert list(env.action_masks()) == [each >= card for each in range(11)]
        theirs = [part["player_0"] for part in table.step({"player_0": card})]
        assert list(env.step(card)[1:]) == theirs[1:]

    assert theirs[2] is True
    with pytest.raises(ValueError, match="one to three bots"):
        gym_env([])
