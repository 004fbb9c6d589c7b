import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from bots.balance import run_tables
from tests.support.server import ROOT

GAMBLER = """
import random
import numpy as np

favourite = random.random()
moves = 0

def choose(state):
    global moves
    moves += 1
    print("thinking")
    hand = state["you"]["hand"]
    return hand[int(moves + 99 * (favourite + random.random() + np.random.rand())) % len(hand)]
"""


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def write(source):
        Path(tmp_path, "bot.py").write_text(source)
        return f"{tmp_path}/bot.py:choose"

    return write


def balance_sim(*arguments):
    output = StringIO()
    call_command("balance_sim", *arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def test_with_no_players_it_plays_the_standard_tables():
    rows = json.loads(balance_sim("--games", "13", "--json"))["rows"]
    assert [" ".join(row["players"]) for row in rows] == [
        "rank-match random",
        "counter rank-match",
        "house rank-match",
        "house counter",
        "house random",
        "rank-match counter house",
        "rank-match counter house random",
    ]
    for row in rows:
        assert row["games"] == 13
        assert sum(row["sole_wins"]) <= 13 <= sum(row["wins"])


def test_the_report_gives_rates_and_intervals_and_forgives_spelling():
    report = balance_sim("Rank_Match", " RANK-MATCH", "--games", "10", "--seed", "4")
    assert "Seed: 4." in report
    assert report.count("rank-match    0.0%    0.0 to 27.8%  100.0%    0.0%") == 2
    assert "Won    95% interval   Drawn    Lost" in report


def test_the_printed_seed_repeats_the_run():
    first = balance_sim("house", "random", "counter", "--games", "60", "--json")
    seed = str(json.loads(first)["seed"])
    assert (
        balance_sim("house", "random", "counter", "--games", "60", "--json", "--seed", seed)
        == first
    )


def test_results_depend_on_the_seed_but_not_on_the_number_of_processes(bot):
    tables = [[bot(GAMBLER), "random", "random"]]
    progress = []
    shared_out = run_tables(tables, 100, 1, processes=2, on_progress=progress.append)
    assert shared_out == run_tables(tables, 100, 1) != run_tables(tables, 100, 2)
    assert progress == [*range(12, 100, 12), 100]


def test_what_a_strategy_prints_stays_out_of_the_results(bot, capsys):
    call_command("balance_sim", bot(GAMBLER), "random", "--games", "1", "--json")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["rows"][0]["games"] == 1
    assert "thinking" in printed.err


def test_a_failure_in_a_long_run_is_reported_with_its_state(bot):
    with pytest.raises(CommandError, match=r"--seed 3: In round 2, .*choose played 7") as failure:
        balance_sim("house", bot("def choose(state): return 7"), "--seed", "3")
    assert 7 not in json.loads(str(failure.value).splitlines()[-1])["you"]["hand"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["house"], "Name 2 to 4 players, not 1"),
        (["house"] * 5, "Name 2 to 4 players, not 5"),
        (["house", "hose"], "no strategy called 'hose'. Name one of random, rank-match"),
        (["house", "gone.py:choose"], "There is no file gone.py"),
        (["--games", "0"], "--games must be 1 or more"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, message):
    with pytest.raises(CommandError, match=message) as failure:
        balance_sim("--games", "1", *arguments)
    assert "\n" not in str(failure.value)


@pytest.mark.parametrize("generator", ["random", "numpy.random"])
def test_a_bot_that_seeds_the_global_generator_fixes_nobody_else_s_draws(tmp_path, generator):
    (tmp_path / "seeder.py").write_text(
        f"import {generator}\n"
        f"def choose(state): {generator}.seed(42); return state['you']['hand'][0]"
    )
    (tmp_path / "drawer.py").write_text(
        f"import {generator}\n"
        "def choose(state):\n"
        f"    with open('draws', 'a') as file: print({generator}.random(), file=file)\n"
        "    return state['you']['hand'][0]"
    )

    balance_sim(f"{tmp_path}/seeder.py", f"{tmp_path}/drawer.py", "--games", "2")

    assert len(set((tmp_path / "draws").read_text().split())) == 22


def test_on_finish_sees_each_result(bot, capsys):
    source = "def choose(state): return state['you']['hand'][0]\n"
    source += "def on_finish(state): print(state['status'], state['you']['seat'])"

    balance_sim(bot(source), "random", "--games", "2")

    assert capsys.readouterr().err == "finished 0\nfinished 1\n"


@pytest.mark.parametrize("command", [["balance_sim", "--games", "1"], ["help"]])
def test_an_offline_command_leaves_nothing_behind(tmp_path, command):
    shell = {name: value for name, value in os.environ.items() if name != "DATA_DIR"}
    shell["DJANGO_SETTINGS_MODULE"] = "config.settings"

    subprocess.run(
        [sys.executable, ROOT / "manage.py", *command], cwd=tmp_path, env=shell, check=True
    )

    assert list(tmp_path.iterdir()) == []
