"""The interpreter, with unruly sources."""

import subprocess
import sys
from pathlib import Path

import pytest

from bots.hosting import launcher, limits
from bots.hosting.interpreter import Bot, check, move
from bots.hosting.mistakes import MODULES
from bots.hosting.trial import Trial
from matches.game.playback import view_of
from matches.game.rules import PRIZES, Game
from tests.support.docs import code_block
from tests.support.server import ROOT
from tests.support.sources import COUNTER, LOWEST, doing

OPENING = view_of(Game.deal(2, PRIZES), 0)


def tried(source, against="random", games=4, seed=1):
    trial = Trial(source, against, games, seed)
    while not trial.is_over:
        trial.play_a_batch()
    return trial


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        ("", None, "def choose(state):"),
        ("choose = 3", None, "def choose(state):"),
        ("\ndef choose():\n    return 1", 2, "one argument"),
        ("async def choose(state):\n    return 1", 1, "plain function"),
        ("def choose(state)\n    return 1", 1, "ends with a colon"),
        ("def choose(state):\nreturn 1", 2, "four more spaces"),
        ("def choose(state):\n    x = 1\nreturn x", 3, "inside choose"),
        (doing("return state[“you”]"), 2, "curly quote"),
        (doing("if x = 1: pass"), 2, "write =="),
        (doing("return max([1, 2)"), 2, "its own )"),
        (doing("x = '\0'"), 2, "Type the line again"),
        (doing("x = '\ud800'"), 2, "Type the line again"),
        ("def choose(state, hand): pass", 1, "one argument"),
        (doing("if state:", "    return 1", "    else:", "    return 2"), 4, "under its if"),
        (doing("if state: pass", "else if 2 > 1: pass"), 3, "write elif"),
        (doing("Return 1"), 2, "small letters"),
        (doing("if 1 && 2: pass"), 2, "as words"),
        (doing("if 1 => 2: pass"), 2, "write >="),
        (doing("// note"), 2, "starts with #"),
        (doing("return 2 × 3"), 2, "* to multiply"),
        ("```python\n" + LOWEST, 1, "Delete this line"),
        ("from functools import cmp_to_key", 1, "does not have it"),
        (doing("yield 1"), 2, "Build a list"),
        (doing("del state['you']"), 2, "cards.remove"),
        ("class A:\n    @property\n    def x(self): pass", 2, "plain method"),
        ("class Oops(Exception): pass", 1, "Raise ValueError"),
        ("import math\nimport heapq", 2, "sorted()"),
        ("import numpy as np", 1, "Use lists"),
        ("import rnadom", 1, "can import random"),
        ("from bots import solve", 1, "only in the kit"),
        ("import bots\nbots.solve", 2, "only in the kit"),
        ("while True: pass", 1, "never ends"),
        ("table = list(range(300_000))\n" + LOWEST, None, "512 KiB"),
        ("-" * 19_000 + "1", None, "nested too deeply"),
    ],
)
def test_a_source_that_does_not_load_is_told_where_and_what_to_do(source, line, advice):
    mistake = check(source)

    assert mistake.line == line
    assert advice in mistake.message


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        (doing("pass"), 1, "must always end in return"),
        (doing("if not state: return 1", "return 12"), 3, "its hand is [1, 2"),
        (doing("return 19"), 2, "Cards go from 1 to 11"),
        (doing("return True"), 2, "no card"),
        (doing("return [1] * 10**5"), 2, "no card"),
        (doing("x = 1", "return state.hand"), 3, "square brackets"),
        (doing("return state['stakes']"), 2, "no such key"),
        (doing("return state['hand']"), 2, 'state["you"]["hand"]'),
        (doing("return state[stake]"), 2, "needs quotes"),
        (doing("if state: return state['pot']", "return state['round']"), None, "its hand is"),
        (doing("print('n is')", "n += 1", before="n = 0\ndef f(): return n\n"), 5, "global"),
        (doing("if not state: card = 1", "return card"), 3, "every way"),
        (doing("max = max([1])"), 2, "another name"),
        (doing("return [1].max()"), 2, "max(hand)"),
        (doing("return max[1]"), 2, "round brackets"),
        (doing("hand = [1]", "return hand(0)"), 3, "square brackets"),
        (doing("return [1, 2][2 / 2]"), 2, "//"),
        (doing("sorted([A(), A()])", before="class A:\n    def __lt__(a, b): pass\n"), 4, "key="),
        (doing("return state['rounds'][-1]"), 2, "starts empty"),
        (doing("return random.choice([1])"), 2, "import random"),
        (doing("x = 1", "n += 1", before="n = 0\n"), 4, "global"),
        (doing("return next(c for c in [1])"), 2, "next(iter("),
        (doing("return choose(state)"), 2, "calling itself"),
        (doing("raise ValueError('\\0' + 'x' * 10**7)"), 2, "ValueError"),
        (doing("while True: pass"), 2, "more than 0.2 s"),
        (
            doing("while True:", " try:", "  while True: pass", " except BaseException: pass"),
            None,
            "0.2 s",
        ),
        (doing("while True: print('x' * 999)"), 2, "Print less"),
        (doing("return [0] * 10**9"), 2, "32 MiB"),
        (doing("return 10**10**9"), 2, "32 MiB"),
        (doing("kept.append('x' * 10**6)", before="kept = []\n"), None, "512 KiB"),
        (doing(f"return open({__file__!r}).read()"), 2, "no files"),
        (doing("return open('/bot.py').read()"), 2, "no files"),
        (doing("import os", "return os.environ"), 3, "no settings"),
        (doing("import socket"), 2, "needs no connection"),
    ],
)
def test_a_fault_is_told_briefly_and_leaves_the_next_bot_unharmed(source, line, advice):
    answer = move(source, b"", OPENING)

    assert (answer.card, answer.mistake.line) == (None, line)
    assert advice in answer.mistake.message
    assert len(answer.mistake.error) <= limits.MESSAGE_CHARACTERS
    assert "\0" not in answer.mistake.error
    assert move(LOWEST, b"", OPENING).card == 1


@pytest.mark.parametrize("answer", ["7", "7.0", "'7'", "time.sleep(10**6) or 7"])
def test_a_card_is_read_as_the_kit_reads_it_and_sleep_is_no_wait(answer):
    assert move(doing(f"return {answer}", before="import time\n"), b"", OPENING).card == 7


def test_every_module_that_is_promised_imports():
    assert check(f"import {', '.join(MODULES)}\n{LOWEST}") is None


def test_globals_pass_from_move_to_move_and_a_broken_limit_undoes_only_its_own():
    source = doing(
        "global n",
        "n += 1",
        "while state['pot'] == 1: pass",
        "assert state['pot'] != 2",
        "return n",
        before="n = 0\n",
    )
    memory, cards = b"", []
    for pot in (0, 1, 0, 2, 0):
        card, _, memory, _ = move(source, memory, OPENING | {"pot": pot})
        cards.append(card)

    assert cards == [1, None, 2, None, 4]


def test_a_memory_that_another_version_of_the_interpreter_made_starts_the_bot_afresh():
    assert move(COUNTER, b"something else", OPENING).card == 1


def test_globals_last_for_one_game_of_a_test():
    assert tried(COUNTER).record.faults == 0


def test_a_seed_repeats_a_test_and_what_is_printed_is_bounded():
    source = doing(
        "print(random.random())",
        "return random.choice(state['you']['hand'])",
        before="import random\n",
    )

    one, again, other = (tried(source, games=30, seed=seed).record for seed in (1, 1, 2))

    assert one == again != other
    assert len(one.printed) == limits.SHOWN_CHARACTERS


def test_a_bot_that_keeps_running_out_of_time_is_not_waited_for():
    trial = tried(doing("while True: pass"), games=100)

    assert (trial.record.games, trial.record.faults, trial.timeouts) == (100, 1100, 3)


def test_a_slow_bots_test_ends_when_it_has_used_its_time(monkeypatch):
    monkeypatch.setattr(limits, "TEST_SECONDS", 0)

    assert tried(LOWEST).record.games == 1


def test_the_manuals_bots_run_unchanged():
    manual = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
    with_a_main_block = manual.split("```python\n")[2].split("```")[0]

    for source in (code_block("agents.md", "python"), with_a_main_block):
        assert check(source) is None
        assert tried(source).record.faults == 0


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
class TestTheSecondWall:
    def test_the_worker_is_confined_and_has_no_environment(self):
        with Bot(LOWEST) as bot:
            bot.choose(OPENING)
            process = Path(f"/proc/{bot._session.worker_pid}")

            assert "Seccomp:\t2" in (process / "status").read_text()
            assert (process / "environ").read_bytes() == b""

    def test_a_program_in_its_place_can_neither_read_nor_write(self, tmp_path):
        (tmp_path / "secret").write_text("mine")
        become_a_shell = (
            "import sys; from bots.hosting import launcher; "
            "launcher.installed_script = lambda *_: '/bin/sh'; launcher.main()"
        )
        script = "echo alive; read line < secret; echo $line; echo mine > copy"

        done = subprocess.run(
            [sys.executable, "-c", become_a_shell, "-c", script],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

        assert (done.stdout.split(), done.stderr.count("Permission denied")) == (["alive"], 2)
        assert launcher.command() is not None
