"""The cases of the workshop and its hosted bots."""

import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks.crowd.client import Browser
from benchmarks.crowd.players import HOSTED
from benchmarks.load.stage import Stage, staged
from benchmarks.speed.servers import MANAGE

CLASS = 30
ENTRANTS = 200
REST_SECONDS = 20
ENDLESS = "def choose(state):\n    while True: pass"
SLOW = "def choose(state):\n    for _ in range(10**6): pass\n    return state['you']['hand'][0]"
HOST_A_THOUSAND = f"""
from lobby.accounts.models import User
from lobby.workshop import hosting
hosting.NEW_FOR_MATCHES = 0  # as if their ratings had settled
for number in range(1000):
    name = f"Resting {{number}}"
    hosting.host(User.objects.create(username=name).agents.create(name=name), {HOSTED!r})
"""


def run(env: dict[str, str], cases: str) -> None:
    with staged(env, cases) as stage:
        before = _at_rest(stage)
        subprocess.run(
            [*MANAGE, "shell", "--no-imports", "-c", HOST_A_THOUSAND], env=env, check=True
        )
        print(
            f"| At rest: no agents, and then 1,000 hosted | | | | | {before}; {_at_rest(stage)} |"
        )
        first = _test(stage, HOSTED)
        stage.begin_play()
        stage.measure("One pupil tests against Normal", partial(_one_test, first))
        stage.measure(f"{CLASS} pupils press Test", partial(_class_tests, []))
        unruly = [ENDLESS] * 5 + [SLOW] * 5
        stage.measure("The same, after 5 endless and 5 slow bots", partial(_class_tests, unruly))
        stage.measure(f"{ENTRANTS} hosted entrants play a round", _play_a_round)


def _at_rest(stage: Stage) -> str:
    time.sleep(3)
    with closing(sqlite3.connect(stage.data_dir / "lantern.sqlite3")) as database:
        version = database.execute("PRAGMA data_version").fetchone()
        time.sleep(REST_SECONDS)
        wrote = (
            "writes"
            if database.execute("PRAGMA data_version").fetchone() != version
            else "no write"
        )
    threads = list((stage.process / "task").iterdir())
    children = sum(len((thread / "children").read_text().split()) for thread in threads)
    return f"{len(threads)} threads, {children} child processes and {wrote}"


def _test(stage: Stage, source: str) -> float:
    pupil = Browser(stage.site)
    pupil.send("/bots/")
    began = time.time()
    answer = pupil.send("/bots/test", source=source, tab="tab", edit=1, against="house")
    if answer.status != 200 or (source == HOSTED and b"Won" not in answer.data):
        raise RuntimeError(f"A test was answered with {answer.status}.")
    return time.time() - began


def _one_test(first: float, stage: Stage) -> str:
    seconds = median(_test(stage, HOSTED) for _ in range(5))
    return f"{seconds:.1f} s, the median of five; {first:.1f} s for a server's first"


def _class_tests(unruly: list[str], stage: Stage) -> str:
    with ThreadPoolExecutor(CLASS + len(unruly)) as pupils:
        seconds = list(pupils.map(partial(_test, stage), [*unruly, *[HOSTED] * CLASS]))
    return f"the last of the {CLASS} has it in {max(seconds[-CLASS:]):.0f} s"


def _play_a_round(stage: Stage) -> str:
    made = stage.site.call("tournaments", {"rounds": 1})
    path = f"tournaments/{made['code']}"
    for _ in range(ENTRANTS):
        stage.site.call(f"{path}/join", {"source": HOSTED})
    began = time.time()
    stage.site.call(f"{path}/next", {"round": 1}, made["token"])
    while (state := stage.site.call(path))["status"] != "finished":
        time.sleep(0.25)
    played = sum(row["played"] for row in state["standings"])
    return f"{played} have played in {time.time() - began:.0f} s"
