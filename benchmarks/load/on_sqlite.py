"""The cases of the default deployment."""

import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.crowd.client import PASSWORD, Browser
from benchmarks.load import histories
from benchmarks.load.stage import THE_CASE, Stage, staged
from benchmarks.speed.servers import MANAGE

MOST_ENTRANTS = 256
GUEST_MATCHES = 2_000
ACCOUNT_MATCHES = 20_000
LONGEST_WATCH_SECONDS = 300


def run(env: dict[str, str], cases: str) -> None:
    with staged(env, cases) as stage:
        guest, stranger, veteran = (Browser(stage.site) for _ in range(3))
        veteran.sign_up("Veteran")
        with ThreadPoolExecutor() as pool:
            codes = list(pool.map(stage.crowd.play_in, [guest, stranger, veteran]))
        histories.multiply(stage.data_dir, codes[0], GUEST_MATCHES)
        histories.multiply(stage.data_dir, codes[1], GUEST_MATCHES, days_ago=2)
        histories.multiply(stage.data_dir, codes[2], ACCOUNT_MATCHES)
        size = (stage.data_dir / "lantern.sqlite3").stat().st_size
        each = f"a match takes {size / histories.count(stage.data_dir, 'matches_match'):,.0f} bytes"
        stage.begin_play()

        stage.measure("Nothing else", lambda _: each)
        stage.measure("240 sign-ins at once", _sign_in)
        stage.measure("119 sign-ups at once", _sign_up)
        stage.measure("A guest with 2,000 matches signs up", partial(_claim, guest))
        stage.measure("30 visitors fetch a 20,000-match CSV", partial(_fetch, "matches.csv"))
        stage.measure("30 visitors open that profile", partial(_fetch, ""))
        stage.measure("2,000 matches are pruned", _prune)
        stage.measure("That account is deleted", partial(_delete, veteran))
        stage.measure("30 play Perfect, and read their reviews", _play_perfect)
        stage.measure("256 entrants never come to their tables", _start_for_nobody)
        stage.measure("256 agents play a tournament", _hold_tournament)
        stage.measure("30 visitors open the results of those 256", _open_results)


def _sign_in(stage: Stage) -> str:
    def sign_in(browser: Browser, _: int) -> int:
        form = {"username": "Veteran", "password": PASSWORD}
        return browser.send("/accounts/login/", once=True, **form).status

    return _all_at_once(stage, 240, sign_in)


def _sign_up(stage: Stage) -> str:
    return _all_at_once(stage, 119, lambda browser, number: browser.sign_up(f"Pupil {number}"))


def _fetch(file: str, stage: Stage) -> str:
    return _visit(stage, f"/players/Veteran/{file}")


def _visit(stage: Stage, path: str) -> str:
    return _all_at_once(stage, 30, lambda browser, _: browser.send(path, once=True).status)


def _play_perfect(stage: Stage) -> str:
    def play(browser: Browser, _: int) -> int:
        seated = stage.site.call("matches", {"bots": ["perfect"]})
        stage.crowd.play_seat(seated)
        stage.crowd.read_review(browser, seated["code"])
        return 200

    return _all_at_once(stage, 30, play)


def _start_for_nobody(stage: Stage) -> str:
    """The clock has every card of every table to play."""
    made = stage.site.call("tournaments", {"rounds": 1, "turn_ms": 1_000})
    path = f"tournaments/{made['code']}"
    for _ in range(MOST_ENTRANTS):
        stage.site.call(f"{path}/join", {})
    began = time.time()
    stage.site.call(f"{path}/next", {"round": 1}, made["token"])
    while stage.site.call(path)["status"] != "finished":
        time.sleep(1)
    return f"played out in {time.time() - began:.0f} s"


def _hold_tournament(stage: Stage) -> str:
    began = time.time()
    stage.crowd.hold_tournament("Open", MOST_ENTRANTS, THE_CASE)
    own = max(bid.seconds for bid in stage.crowd.bids if bid.by == THE_CASE)
    return f"two rounds in {time.time() - began:.0f} s; their own slowest bid {own:.1f} s"


def _open_results(stage: Stage) -> str:
    announced = stage.crowd.tournaments
    return _visit(stage, f"/t/{max(list(announced), key=lambda code: len(announced[code]))}")


def _all_at_once(stage: Stage, visitors: int, visit: Callable[[Browser, int], int]) -> str:
    def timed(number: int) -> tuple[int, float]:
        began = time.time()
        return visit(Browser(stage.site), number), time.time() - began

    with ThreadPoolExecutor(visitors) as pool:
        answers = list(pool.map(timed, range(visitors)))
    slowest = dict(sorted(answers))
    counts = Counter(status for status, _ in answers)
    return "; ".join(f"{counts[status]} × {status} in {s:.1f} s" for status, s in slowest.items())


def _claim(guest: Browser, stage: Stage) -> str:
    return _in_batches(stage, lambda: guest.sign_up("Newcomer"))


def _delete(veteran: Browser, stage: Stage) -> str:
    return _in_batches(stage, lambda: veteran.send("/accounts/delete/", password=PASSWORD).status)


def _in_batches(stage: Stage, request: Callable[[], int]) -> str:
    began = time.time()
    status = request()
    answered = time.time() - began
    while histories.count(stage.data_dir, "matches_job WHERE task LIKE '%account'"):
        if time.time() - began > LONGEST_WATCH_SECONDS:
            return f"{status} in {answered:.1f} s; not done after {LONGEST_WATCH_SECONDS} s"
        time.sleep(0.5)
    return f"{status} in {answered:.1f} s; done in {time.time() - began:.0f} s"


def _prune(stage: Stage) -> str:
    began = time.time()
    said = subprocess.check_output([*MANAGE, "prune_matches", "--older-than=1"], env=stage.env)
    return f"{said.decode().partition('.')[0].lower()}, in {time.time() - began:.0f} s"
