import json
import os
import subprocess
import sys

import pytest

from bots.league.command import run_league
from bots.league.entrants import Terms
from tests.bots.league.support import HIGHEST, LOWEST, against_random, bot, on_linux, write

THIRD = "if state['round'] == 3: "
FAILING = {
    "raises.py": bot(THIRD + "1 / 0"),
    "illegal.py": bot(THIRD + "return 1"),
    "exits.py": bot(THIRD + "sys.exit()"),
    "crashes.py": bot(THIRD + "os._exit(3)"),
    "hoards.py": bot(THIRD + "bytearray(10**9)"),
    "sleeps.py": bot(THIRD + "time.sleep(60)"),
    "deaf.py": bot(THIRD + "time.sleep(60)", first="import signal as s; s.signal(14, s.SIG_IGN)"),
    "lies.py": bot(
        THIRD + "time.sleep(0.45)", first="time.monotonic = time.perf_counter = time.time = int"
    ),
    # It computes, which is counted exactly. Sleep is sampled, and 10 ms of it could be missed.
    "wakes.py": bot(
        "if not model: model.append(time.process_time() + 0.41)",
        "while time.process_time() < model[0]: pass",
        first="model = []",
    ),
    "loops.py": bot("while True: pass"),
    "sore.py": bot(first="def on_finish(state): raise KeyError(state['status'])"),
    "noisy.py": bot("print('\\N{MINUS SIGN}' * 9999); os.write(1, b'7\\n')", first="print('Hi')"),
    "last_words.py": bot(THIRD + "print('Why', file=sys.stderr); os._exit(3)"),
    "asks.py": "input()\n" + LOWEST,
    "vanishes.py": "import os; os._exit(0)\n" + LOWEST,
}


@pytest.fixture(scope="module")
def mishaps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mishaps")
    terms = Terms(seed=1, games=2, move_ms=400, memory_mb=512, overtime_ms=500)
    return against_random(write(folder / "in", FAILING), terms, folder)


@pytest.mark.parametrize(
    ("name", "what", "line"),
    [
        ("raises", "raised ZeroDivisionError: division by zero", "1 / 0"),
        ("illegal", "played 1, but its hand is [3, 4, 5, 6, 7, 8, 9, 10, 11].", ""),
        ("exits", "raised SystemExit", "sys.exit()"),
        ("crashes", "ended its process, with exit code 3.", ""),
        ("hoards", "raised MemoryError", "bytearray"),
        ("sleeps", "took more than 400 ms.", 'File "sleeps.py", line 4'),
        ("deaf", "took more than 400 ms.", ""),
        ("lies", "took more than 400 ms.", ""),
    ],
)
def test_a_fault_costs_that_move_and_is_kept_with_its_state(mishaps, name, what, line):
    record = mishaps.totals[name]

    fault = record.first_faults[0]
    assert (record.games, record.faults, record.given_up) == (2, 2, 0)
    assert (fault.what, fault.state["round"]) == (what, 3)
    assert line in fault.traceback


def test_a_bot_that_never_answers_is_not_waited_for_after_its_trial(mishaps):
    assert [name for name, side in mishaps.sides.items() if side.trial == "failed"] == ["loops"]
    assert (mishaps.totals["loops"].faults, mishaps.totals["loops"].slowest_ms) == (22, 0)


def test_a_slow_first_move_is_lost_but_what_it_loaded_is_kept(mishaps):
    assert (mishaps.totals["wakes"].faults, mishaps.totals["wakes"].given_up) == (2, 0)
    hung = [name for name, side in mishaps.sides.items() if side.trial == "hung"]
    assert hung == ["deaf", "lies", "sleeps"]


def test_the_first_of_what_a_bot_prints_is_kept_even_through_a_crash(mishaps):
    printed = mishaps.totals["noisy"].printed

    assert printed.startswith("Hi\n−−−")
    assert 1000 < len(printed) < 4000
    assert mishaps.totals["last_words"].printed.startswith("Why\n")


def test_printing_and_a_failing_on_finish_cost_nothing(mishaps):
    assert mishaps.totals["noisy"].faults == mishaps.totals["sore"].faults == 0
    assert "KeyError: 'finished' in on_finish" in mishaps.totals["sore"].first_faults[0].what


def test_a_bot_that_cannot_load_is_left_out(mishaps):
    assert {each.name: each.problem for each in mishaps.not_loaded} == {
        "asks": "asks.py failed to load at line 1: EOFError: EOF when reading a line",
        "vanishes": "While loading, it ended its process, with exit code 0.",
    }


def test_a_bot_that_starts_to_fail_is_given_up_on_for_that_leg(tmp_path):
    tires = bot(
        "moves.append(1)",
        "if len(moves) > 22 or os.path.exists('x'): open('x', 'w'); os._exit(1)",
        first="moves = []",
    )

    results = run_league(write(tmp_path, {"tires.py": tires}), ["random"], Terms(1, 8), cores=1)

    record = results.season.totals["tires"]
    assert (record.given_up, record.faults) == (2, 2 * 22)
    assert results.giving_up("tires").startswith("In 2 of its 2 legs")


def test_each_process_sees_its_own_seat_of_each_deck_once_and_in_order(tmp_path):
    log = tmp_path / "seen"
    noting = f"print(json.dumps([os.getpid(), sys.argv, state]), file=open({str(log)!r}, 'a'))"
    files = {"spy.py": bot(noting, first="import json"), "other.py": HIGHEST}
    terms = Terms(seed=5, games=6, confined=False)  # so that it can write there

    run_league(write(tmp_path / "in", files), ["house"], terms, cores=1)

    legs = {}
    for process, arguments, state in map(json.loads, log.read_text().splitlines()):
        legs.setdefault(process, []).append(state)
        other = state["seats"][1 - state["you"]["seat"]]
        assert (other["name"], other["strategy"], other["has_bid"]) == ("opponent", None, False)
        assert arguments == ["spy.py"]
    _trial, *legs = legs.values()
    assert sorted(leg[0]["you"]["seat"] for leg in legs) == [0, 0, 1, 1]
    assert {tuple(state["round"] for state in leg) for leg in legs} == {tuple(range(1, 12)) * 3}
    assert len({tuple(state["prize"] for state in leg) for leg in legs}) == 1


def test_a_seed_repeats_the_table_on_any_number_of_cores(tmp_path):
    learner = bot(
        "moves.append(1); open('diary', 'a').write('x'); import numpy, utils",
        "luck = random.random() + numpy.random.rand() + hash('a') % 7 + utils.SHIFT",
        "hand, known = state['you']['hand'], len(moves) + os.path.getsize('diary')",
        "return hand[int(99 * luck + known) % len(hand)]",
        first="moves = []",
    )
    files = {f"{name}/bot.py": learner for name in "ab"}
    folder = write(tmp_path, files | {"a/utils.py": "SHIFT = 1", "b/utils.py": "SHIFT = 2"})

    alone, shared, other = (
        run_league(folder, ["house"], Terms(seed, games=10), cores=cores).standings
        for seed, cores in [(1, 1), (1, 2), (2, 1)]
    )

    assert alone == shared != other
    assert [row.faults for row in alone] == [0, 0, 0]
    assert list(tmp_path.rglob("diary")) == []


HONEST = bot(
    "end = time.process_time() + 0.08 * (state['round'] < 3)",
    "while time.process_time() < end: pass",
)


@on_linux
def test_a_busy_machine_costs_an_honest_bot_nothing(tmp_path):
    """It shares one core with four loops, so by the wall clock it would take 400 ms."""
    folder = write(tmp_path, {"honest.py": HONEST})
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4)]
    try:
        results = run_league(folder, ["random"], Terms(1, games=2, move_ms=300), cores=1)
    finally:
        os.sched_setaffinity(0, cores)
        for loop in loops:
            loop.kill()
            loop.wait()

    record = results.season.totals["honest"]
    assert (record.faults, results.season.sides["honest"].trial) == (0, "passed")
    assert record.slowest_ms >= 60


@on_linux
def test_a_bot_s_threads_cost_its_opponent_nothing(tmp_path):
    threads = (
        "import hashlib, threading\n"
        "def spin():\n    while True: hashlib.sha256(bytes(10**6))\n"
        "for _ in range(8): threading.Thread(target=spin, daemon=True).start()"
    )
    files = {"honest.py": HONEST, "hog.py": bot(first=threads)}
    terms = Terms(1, games=2, move_ms=100)

    results = run_league(write(tmp_path, files), [], terms, cores=1)

    assert results.season.totals["honest"].faults == 0
