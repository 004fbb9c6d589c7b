import json
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bots import solve
from matches.game.playback import view_of
from matches.game.rules import Game
from matches.game.strategies.master import master
from matches.game.strategies.perfect import perfect
from tests.replay.support import games_of, random_game

KNOWN = json.loads(Path(__file__).with_name("known.json").read_text())
"""From two solvers that share no code with this one. A history's rows are (prize, bid, bid)."""


def position(hands, prizes, lead):
    """The first prize is the open one."""
    game = random_game(2, 11 - len(prizes), Random(0))
    deck = (*game.deck[: len(game.rounds)], *prizes)
    return view_of(game._replace(deck=deck, hands=hands, scores=(lead, 0), pot=0), 0)


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: f"round {len(known['history']) + 1}")
def test_the_known_values(known):
    prizes = [*(row[0] for row in known["history"]), known["prize"]]
    game = games_of(prizes, (1, 1))[0]
    for _, *bids in known["history"]:
        game = game.play_round(bids)
    within = 1e-6 if game.round > 3 else 5e-4
    mine, theirs = solve(view_of(game, 0)), solve(view_of(game, 1))

    assert (mine.value, 1 - theirs.value) == pytest.approx([known["value"]] * 2, abs=within)
    for card, result in known.get("by_card", {}).items():
        assert mine.cards[int(card)] == pytest.approx(result, abs=within)


def naive_game_value(payoffs):
    """Some square part of a game has a mix that levels it, and that mix secures the value."""
    secured = [payoffs.min(axis=1).max()]
    for size in range(2, len(payoffs) + 1):
        for rows in combinations(range(len(payoffs)), size):
            for columns in combinations(range(len(payoffs)), size):
                part = payoffs[np.ix_(rows, columns)] + 1
                if abs(np.linalg.det(part)) > 1e-12:
                    mix = np.linalg.solve(part.T, np.ones(size)).clip(min=0)
                    secured.append((mix / mix.sum() @ payoffs[list(rows)]).min())
    return max(secured)


@cache
def naive_value(game):
    """By playing every ending on the real `Game`, with the open prize turned up."""
    mine, theirs = game.hands
    payoffs = [[naive_mean(game.play_round([a, b])) for b in theirs] for a in mine]
    return naive_game_value(np.array(payoffs))


def naive_mean(game):
    if game.is_over:
        return (0 in game.winners) / len(game.winners)
    done = len(game.rounds)
    rest = sorted(game.deck[done:])
    decks = [(*game.deck[:done], *rest[turn:], *rest[:turn]) for turn in range(len(rest))]
    return np.mean([naive_value(game._replace(deck=deck)) for deck in decks])


def test_small_positions_agree_with_a_naive_solver():
    rng = Random(1)
    games = [
        random_game(2, rounds, rng)._replace(scores=(rng.randint(0, 4), 2), pot=rng.randint(-2, 1))
        for rounds in [7] * 2 + [8] * 25 + [9] * 10 + [10] * 3
    ]
    values = [naive_value(game) for game in games]
    assert len(set(values)) > 8
    assert [solve(view_of(game, 0)).value for game in games] == pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize("rounds", [0, 1, 2, 5, 6, 7, 8, 9, 10])
def test_a_mix_secures_the_value_against_every_card_and_holds_only_best_cards(rounds):
    rng = Random(rounds)
    for seat in [0, 1] * 5:
        state = view_of(random_game(2, rounds, rng), seat)
        solution = solve(state)
        assert list(solution.mix) == list(solution.cards) == state["you"]["hand"]
        assert sum(solution.mix.values()) == pytest.approx(1)
        assert max(solution.cards.values()) == pytest.approx(solution.value, abs=2e-6)
        for theirs in state["seats"][1 - seat]["hand"]:
            result = sum(p * solution.results[card][theirs] for card, p in solution.mix.items())
            assert result > solution.value - 2e-6


@pytest.mark.parametrize("lead", [-30, 30])
def test_a_settled_match_is_still_played_for_points(lead):
    hands = (2, 11), (5, 9)
    for prizes, card in [((8, 1), 11), ((1, 8), 2), ((-3, 1), 11)]:
        solution = solve(position(hands, prizes, lead))
        assert (solution.settled, solution.value, solution.mix[card]) == (True, lead > 0, 1)


def test_a_sure_win_is_not_risked_for_points_and_a_card_that_risks_it_shows_a_cost():
    solution = solve(position(((3, 11), (5, 9)), (8, 1), -6))
    assert (solution.value, solution.settled) == (1, False)
    assert (solution.mix, solution.cards) == ({3: 0, 11: 1}, {3: 0, 11: 1})


def test_it_reads_only_the_fields_of_the_rules():
    state = view_of(random_game(2, 6, Random(1)), 1)
    bare = {field: state[field] for field in ("you", "stake", "prizes_left")}
    bare["seats"] = [{"hand": seat["hand"], "score": seat["score"]} for seat in state["seats"]]
    assert solve(bare) == solve(state)


def test_a_state_that_it_cannot_solve_is_refused_with_the_reason():
    state = view_of(random_game(2, 1, Random(1)), 0)
    far_ahead = [state["seats"][0] | {"score": 20}, state["seats"][1]]
    for bad, reason in [
        (view_of(random_game(3, 1, Random(1)), 0), "this has 3 seats"),
        (view_of(random_game(2, 11, Random(1)), 0), "a match in play"),
        (state | {"you": None}, "a seat's view"),
        (state | {"prizes_left": [1]}, "one card more"),
        (state | {"seats": far_ahead}, "No match can reach"),
        (position(((1, 2), (3, 4)), (5, 1), 0) | {"prizes_left": [1, 1]}, "no repeats"),
        (position(((1, 1, 5), (2, 2, 3)), (5, 4), 0), "no repeats"),
        (position(((1, 12), (3, 4)), (5, 4), 0), "must be drawn from"),
    ]:
        with pytest.raises(ValueError, match=reason):
            solve(bad)


def test_perfect_plays_the_mix_and_at_a_larger_table_plays_as_the_master(monkeypatch):
    state = view_of(games_of([8], (1, 1))[0], 0)
    solution, rng = solve(state), Random(1)
    monkeypatch.setattr("matches.game.solution.answers.solve", lambda state: solution)
    bids = [perfect(state, rng) for _ in range(3_000)]
    shares = {card: bids.count(card) / len(bids) for card in solution.mix}
    assert shares == pytest.approx(solution.mix, abs=0.03)

    crowded = view_of(Game.deal(3, games_of([8], (1, 1))[0].deck), 2)
    assert perfect(crowded, Random(4)) == master(crowded, Random(4))


def test_a_process_that_never_looks_a_position_up_never_reads_the_table():
    check = (
        "import sys; opened = set()\n"
        "sys.addaudithook(lambda what, args: what == 'open' and opened.add(str(args[0])))\n"
        "import matches.game.strategies.master.duel, matches.game.solution.answers as answers\n"
        "exit(not opened or str(answers.shipped.FILE) in opened)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
