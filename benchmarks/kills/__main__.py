"""python -m benchmarks.kills [--kills N]. SIGINT or SIGTERM ends it early, with its count."""

import argparse
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.crowd.client import Site
from benchmarks.crowd.players import Crowd
from benchmarks.kills import audit
from benchmarks.speed.servers import MANAGE, environment

BIDS_BETWEEN_KILLS = (5, 40)
STALL_SECONDS = 600


class Server:
    def __init__(self, env: dict[str, str]) -> None:
        command = [sys.executable, "-m", "benchmarks.kills.restarter"]
        pipe = subprocess.PIPE
        # In a group of its own, so that Ctrl-C leaves it up for the audit.
        self._restarter = subprocess.Popen(
            command, env=env, stdin=pipe, stdout=pipe, text=True, process_group=0
        )
        self._start()

    def kill_and_restart(self) -> None:
        os.kill(self._pid, signal.SIGKILL)
        self._start()

    def check(self) -> None:
        if self._restarter.poll() is not None:
            sys.exit("The run ends there, with no server left to audit.")

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, signal.SIGTERM)
        self._restarter.communicate()

    def _start(self) -> None:
        print(file=self._restarter.stdin, flush=True)
        self._pid = int(next(iter(self._restarter.stdout or ())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--port", type=int, default=8896)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir:
        # A long clock, so that every bid is a player's.
        env = environment(data_dir) | {"PORT": str(options.port), "TURN_MS": "600000"}
        env["PYTHONWARNINGS"] = (
            "ignore:resource_tracker"  # It tidies up after each kill, and says so.
        )
        subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=env, check=True)
        server, site = Server(env), Site(options.port)
        try:
            site.call("matches")
            crowd = Crowd(site, thinks=0, reviews=False)
            try:
                crowd.gather()
                kills = _kill_repeatedly(server, crowd, options.kills)
            finally:
                crowd.disperse()
            is_sound = _report(kills, crowd, Path(data_dir), Site(options.port))
        finally:
            server.stop()
        for command in ("check_matches", "rebuild_ratings"):
            is_sound &= not subprocess.run([*MANAGE, command], env=env).returncode
    sys.exit(not is_sound or kills < options.kills)


def _kill_repeatedly(server: Server, crowd: Crowd, most: int) -> int:
    enough = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: enough.set())
    kills = 0
    while True:
        goal = len(crowd.bids) + random.randint(*BIDS_BETWEEN_KILLS)
        give_up = time.monotonic() + STALL_SECONDS
        # A hosted bot's workers take longer to start than those bids do.
        hosted_goal = _bids_against_hosted(crowd) + (0 if kills % 4 else 3)
        while len(crowd.bids) < goal or _bids_against_hosted(crowd) < hosted_goal:
            crowd.check()
            server.check()
            if time.monotonic() > give_up:
                print(f"Play did not go on after kill {kills}, so the run ends there.")
                return kills
            time.sleep(0.02)
        if kills == most or enough.is_set():
            return kills
        time.sleep(random.uniform(0, 0.02))
        server.kill_and_restart()
        kills += 1
        if not kills % 25:
            print(f"{time.strftime('%X')} {kills} kills, {len(crowd.bids):,} bids", flush=True)


def _bids_against_hosted(crowd: Crowd) -> int:
    return sum(bid.code in crowd.against_hosted for bid in crowd.bids)


def _report(kills: int, crowd: Crowd, data_dir: Path, site: Site) -> bool:
    with closing(sqlite3.connect(data_dir / "lantern.sqlite3")) as database:
        faults = audit.faults(crowd, database, site)
        finished = "SELECT count(*), total(rated) FROM matches_match WHERE status = 'finished'"
        matches, rated = database.execute(finished).fetchone()
        hosted, _ = database.execute(audit.HOSTED_MOVES).fetchone()
    by_kind = ", ".join(f"{by} {n:,}" for by, n in Counter(bid.by for bid in crowd.bids).items())
    print(f"Kills: {kills:,}. Bids acknowledged: {len(crowd.bids):,} ({by_kind}).")
    print(f"Matches finished: {matches:,}. Rated: {rated:,.0f}.", end=" ")
    print(f"Tournaments: {len(crowd.tournaments):,}. Hosted agents' bids: {hosted:,}.")
    print(*(f"{what}: {count}." for what, count in faults.items()), flush=True)
    return not any(faults.values())


main()
