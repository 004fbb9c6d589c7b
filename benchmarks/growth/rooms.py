"""What a room does to a real server, at whatever size and round its tournament has reached."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median
from threading import Barrier
from typing import TypeVar

from websockets.sync.client import ClientConnection, connect

from benchmarks.crowd.client import Browser, Site
from benchmarks.growth import bot
from benchmarks.growth.bystanders import bystanders
from benchmarks.growth.rounds import store_rounds
from benchmarks.growth.timing import percent_of_a_core, timed
from lobby.tournaments.overview import load
from matches.game.rules import ROUNDS

T = TypeVar("T")
R = TypeVar("R")

READERS, PROJECTORS = 30, 10
LONG_TURN_MS = 600_000


class Tournament:
    def __init__(self, site: Site, **options: object) -> None:
        made = site.call("tournaments", {"turn_ms": LONG_TURN_MS, **options})
        self.site, self.code, self.token = site, made["code"], made["token"]
        self.url, self.api = f"/t/{self.code}", f"tournaments/{self.code}"

    def start_round(self) -> None:
        following = load(self.code).tournament.round + 1
        self.site.call(f"{self.api}/next", {"round": following}, self.token)


class Room(Tournament):
    """Swiss, with a phone for each entrant."""

    def __init__(self, site: Site, entrants: int, rounds: int) -> None:
        super().__init__(site)
        self.phones, self.organiser = [Browser(site) for _ in range(entrants)], Browser(site)
        for number, phone in enumerate(self.phones):
            phone.send("/rules/")
            phone.send(f"{self.url}/join", name=f"Entrant {number}")
        self.organiser.send(f"{self.url}/control", token=self.token)
        store_rounds(self.code, rounds)

    def open_results(self) -> dict[str, float]:
        paths = [*[f"{self.url}/results"] * READERS, "/rules/"]
        together = Barrier(len(paths))

        def visit(path: str) -> float:
            together.wait()
            if path == "/rules/":
                time.sleep(0.02)  # so that it is behind all the others
            return timed(lambda: fetch(Browser(self.site), path))

        *readers, other = at_once(visit, paths)
        return {
            "The results page, kB": len(fetch(Browser(self.site), paths[0])) / 1000,
            f"The last of {READERS} has it, s": max(readers),
            "Somebody else has `/rules/`, s": other,
        }

    def leave_projectors_on(self, pid: int) -> dict[str, float]:
        """In a round in which nobody bids."""
        without = percent_of_a_core(pid)
        with ExitStack() as tabs:
            for _ in range(PROJECTORS):
                tabs.enter_context(self._socket(self.organiser, f"{self.url}/projector")).recv()
            return {
                "The idle server, % of a core": without,
                f"With {PROJECTORS} projector tabs": percent_of_a_core(pid),
            }

    def end_every_table(self, over_seconds: int) -> dict[str, float]:
        """The last bids are spread evenly. Each phone then fetches its panel, and follows it."""
        together = Barrier(len(self.phones))
        revealed = {table.code: Barrier(len(table.seating)) for table in load(self.code).tables}

        def play(phone: Browser) -> float:
            code = re.findall(r'data-go-to="/m/(\w+)', fetch(phone, f"{self.url}/regions"))[0]
            for number in range(1, ROUNDS + 1):
                if number == ROUNDS:
                    together.wait()
                    time.sleep(over_seconds * list(revealed).index(code) / len(revealed))
                phone.send(f"/m/{code}/bid", round=number, card=number, has_socket=1)
                revealed[code].wait()
            seconds = timed(lambda: fetch(phone, f"{self.url}/panel"))
            following.enter_context(self._socket(phone, self.url)).recv()
            return seconds

        with ExitStack() as following:
            waits = at_once(play, self.phones)
        assert not load(self.code).live_tables
        return {f"Tables end over {over_seconds} s: the slowest panel, s": max(waits)}

    def pages(self) -> dict[str, Callable[[], object]]:
        phone, first = self.phones[0], min(load(self.code).entrants)
        return {
            "The waiting page": lambda: fetch(phone, self.url),
            "The panel": lambda: fetch(phone, f"{self.url}/panel"),
            "The results": lambda: fetch(phone, f"{self.url}/results"),
            "An entrant's matches": lambda: fetch(phone, f"{self.url}/entrants/{first}"),
            "`/rules/`, for an entrant": lambda: fetch(phone, "/rules/"),
            "The projector": lambda: fetch(self.organiser, f"{self.url}/projector"),
            "Manage": lambda: fetch(self.organiser, f"{self.url}/manage"),
        }

    def _socket(self, browser: Browser, path: str) -> ClientConnection:
        cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.site.pool.port}{path}/socket",
            additional_headers={"Cookie": cookies},
            proxy=None,
            open_timeout=60,
            max_queue=None,
        )


def round_of_bots(
    site: Site, entrants: int, number: int, other_bids: list[float], *, with_join: bool
) -> float:
    """The seconds that a round robin's round takes: the median of it and its two neighbours.

    Each bot has a process, and the kit's own code for its turns.
    """
    tournament = Tournament(site, format="round-robin")
    env = os.environ | {"BASE": f"http://127.0.0.1:{site.pool.port}", "AGENT_KEY": ""}

    def play_round() -> None:
        tournament.start_round()
        while load(tournament.code).live_tables:
            time.sleep(0.05)

    with ExitStack() as bots:
        for _ in range(entrants):
            if with_join:
                command = ["bots", bot.__file__, "--join", tournament.code]
            else:
                command = [bot.__name__, site.call(f"{tournament.api}/join", {})["token"]]
            process = subprocess.Popen(
                [sys.executable, "-m", *command],
                env=env,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
            bots.enter_context(process)
            bots.callback(process.kill)
            assert process.stderr
            if not (said := process.stderr.readline()).startswith(b"Entered"):
                raise RuntimeError(f"A bot did not enter: {said.decode()}")
        store_rounds(tournament.code, number - 2)
        seconds = []
        for _ in range(3):
            time.sleep(2)
            with bystanders(site, other_bids):
                seconds.append(timed(play_round))
        return median(seconds)


def fetch(browser: Browser, path: str) -> str:
    answer = browser.send(path, once=True)
    if answer.status != 200:
        raise RuntimeError(f"{path} answered {answer.status}.")
    return answer.data.decode()


def at_once(work: Callable[[T], R], items: list[T]) -> list[R]:
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))
