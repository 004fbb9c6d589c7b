import copy
from collections import Counter
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from bots.rl import parallel_env, vector_env
from bots.rl.batches import QUICK_STRATEGIES
from bots.rl.observations import PRIZE
from matches.game.arrays import mask_of
from matches.game.rules import PRIZES, ROUNDS, Game
from matches.game.secrecy import state_for
from matches.game.strategies import STRATEGIES
from matches.game.table import Player, offline_table
from tests.support.server import ROOT


class Recorder:
    """Plays one of its two lowest cards, so that ties are common, and keeps what it saw."""

    def __init__(self, seed):
        self.rng, self.seen, self.actions = Random(seed), [], []

    def __call__(self, seen):
        self.seen.append(seen)
        self.actions.append([self.rng.choice(row.nonzero()[0][:2]) for row in seen["action_mask"]])
        return self.actions[-1]


def lowest(seen):
    return seen["action_mask"].argmax(axis=-1)


def row(seen, number):
    return {key: rows[number] for key, rows in seen.items()}


@pytest.mark.parametrize("reward", ["win", "points"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_seat_s_observation_and_the_reward_are_those_of_the_real_game(seats, reward):
    players = [Recorder(seat) for seat in range(seats)]
    env = vector_env(30, players[1:], reward)
    seen, rewards = env.reset(seed=seats)[0], []
    for number in range(1, ROUNDS + 1):
        assert env.observation_space.contains(seen)
        seen, gained, ended, cut_short, info = env.step(players[0](seen))
        rewards.append(gained)
        assert (set(ended), set(cut_short)) == ({number == ROUNDS}, {False})

    for n in range(env.num_envs):
        deck = [PRIZES[each["observation"][n, PRIZE].argmax()] for each in players[0].seen]
        single = parallel_env(seats, reward=reward)
        with patch("bots.rl.env.shuffled_deck", return_value=tuple(deck)):
            last, _ = single.reset()
        for turn in range(ROUNDS):
            for seat, player in enumerate(players):
                np.testing.assert_equal(row(player.seen[turn], n), last[f"player_{seat}"])
            actions = {f"player_{seat}": p.actions[turn][n] for seat, p in enumerate(players)}
            last, gained, _, _, infos = single.step(actions)
            assert rewards[turn][n] == pytest.approx(gained["player_0"])
        np.testing.assert_equal(row(seen, n), last["player_0"])
        assert list(info["scores"][n]) == [
            seat["score"] for seat in infos["player_0"]["state"]["seats"]
        ]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("name", QUICK_STRATEGIES)
def test_a_quick_strategy_bids_as_the_house_s_own_does(name, seats):
    rng, draws = Random(1), 1500
    table = offline_table(Game.deal(seats, PRIZES), (Player("", "bot"),) * seats)
    for hand, stake in [([1, 4, 6, 11], 2), ([2, 3, 7], 8), ([1, 2, 5, 9], -3), ([3, 10, 11], 30)]:
        state = state_for(table, 0) | {"you": {"hand": hand}, "stake": stake}
        theirs = Counter(STRATEGIES[name].choose(state, rng) for _ in range(draws))
        hands, stakes = np.full(draws, mask_of(hand)), np.full(draws, stake)
        ours = Counter(QUICK_STRATEGIES[name](hands, stakes, seats, np.random.default_rng(1)))
        assert set(ours) <= set(hand)
        assert [ours[c] for c in hand] == pytest.approx([theirs[c] for c in hand], abs=draws / 20)


def test_the_step_after_the_last_starts_new_games_as_gymnasium_s_wrappers_expect():
    env = RecordEpisodeStatistics(vector_env(8, "Easy"))
    seen = env.reset(seed=1)[0]
    for _ in range(2 * ROUNDS + 1):
        seen, rewards, _, _, info = env.step(lowest(seen))

    assert list(info["episode"]["l"]) == [ROUNDS] * 8
    assert list(info["episode"]["r"]) == list(rewards)


def test_or_the_last_step_itself_starts_them():
    env = vector_env(3, autoreset_mode="SameStep")
    seen = env.reset(seed=1)[0]
    for _ in range(ROUNDS):
        seen, _, ended, _, info = env.step(lowest(seen))

    assert ended.all()
    assert seen["action_mask"].all()
    assert not info["final_obs"][2]["action_mask"].any()
    assert info["_final_info"].all()
    assert info["final_info"]["scores"].any()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_reset_mask_starts_only_those_games_again(mode):
    env = vector_env(2, ["house", lowest], autoreset_mode=mode)
    seen = env.reset(seed=1)[0]
    for _ in range(4):
        seen = env.step(lowest(seen))[0]

    again = env.reset(options={"reset_mask": np.array([False, True])})[0]

    np.testing.assert_equal(row(again, 0), row(seen, 0))
    assert list(again["action_mask"].sum(axis=1)) == [7, 11]
    endings = []
    for step in range(1, 21):
        again, rewards, ended, _, info = env.step(lowest(again))
        assert env.observation_space.contains(again)
        assert not rewards[~ended].any()
        assert list(info.get("_scores", [False, False])) == list(ended)
        endings += [(step, game) for game in ended.nonzero()[0]]
    assert endings == [(7, 0), (11, 1), (18 + (mode == "NextStep"), 0)]


def test_in_a_list_each_seed_deals_its_own_game():
    def play(seeds):
        env = vector_env(len(seeds))
        seen, prizes = env.reset(seed=seeds)[0], []
        for _ in range(ROUNDS):
            prizes.append(seen["observation"][:, PRIZE].argmax(axis=1))
            seen, *_, info = env.step(lowest(seen))
        return np.transpose(prizes).tolist(), info["scores"].tolist()

    decks, _ = first = play([5, 6, 5, None])

    assert play([5, 6, 5, None]) == first
    assert decks[0] == decks[2] != decks[1] == play([6])[0][0]


def test_a_seed_repeats_and_unseeded_copies_differ():
    def first_prizes(env, seed=None):
        return list(env.reset(seed=seed)[0]["observation"][:, PRIZE].argmax(axis=1))

    env = vector_env(50)
    env.reset()
    assert first_prizes(copy.deepcopy(env)) != first_prizes(copy.deepcopy(env))
    assert [first_prizes(env, 3), first_prizes(env)] == [first_prizes(env, 3), first_prizes(env)]


def test_a_spent_card_is_replaced_by_one_in_hand():
    env = vector_env(100)
    env.reset(seed=1)
    env.step(np.zeros(100, int))

    masks = env.step(np.zeros(100, int))[0]["action_mask"]

    assert set(masks.sum(axis=1)) == {9}
    assert len({tuple(mask) for mask in masks}) == 10


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="random, rank-match, counter and house, not 'master'"):
        vector_env(4, "master")
    env = vector_env(2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step([0, 0])
    env.reset()
    with pytest.raises(ValueError, match="each of 2 games"):
        env.step(0)
    with pytest.raises(ValueError, match="not 11"):
        env.step([0, 11])
    with pytest.raises(ValueError, match="2 games, but 3 seeds"):
        env.reset(seed=[1, 2, 3])
    with pytest.raises(ValueError, match="reset_mask needs True or False"):
        env.reset(options={"reset_mask": [0, 1]})


def test_the_manual_s_example_runs(capsys):
    manual = (ROOT / "docs/training.md").read_text(encoding="utf-8")

    exec(manual.split("## Thousands")[1].split("```python")[1].split("```")[0], {})

    assert capsys.readouterr().out.endswith("(4096, 3)\n")
