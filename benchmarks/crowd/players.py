"""Each kind of player. A card is drawn afresh for each turn, so no repeat can mend a lost bid."""

import random
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, cycle
from typing import Any, NamedTuple

from benchmarks.crowd.client import Browser, Site, Stopped

ENTRANTS = 4
ROUNDS = 2
WAIT = "wait=2"
# It faults if a move of its match was forgotten, or remembered twice.
HOSTED = """
import random
moves = 0

def choose(state):
    global moves
    moves += 1
    assert moves == state["round"]
    return random.choice(state["you"]["hand"])
"""


class Bid(NamedTuple):
    """One that the server acknowledged."""

    code: str
    seat: int
    round: int
    card: int
    by: str
    sent_at: float
    seconds: float


class Crowd:
    def __init__(self, site: Site, *, thinks: float, reviews: bool) -> None:
        self.site, self._thinks, self._reviews = site, thinks, reviews
        self.bids: list[Bid] = []
        self.results: dict[str, list[int]] = {}
        """By match, the scores that a player was told were final."""
        self.tournaments: dict[str, set[tuple[int, str]]] = {}
        """By tournament, each round and table that was ever announced."""
        self.against_hosted: set[str] = set()
        self._threads = ThreadPoolExecutor(512)
        self._running: list[Future[None]] = []

    def gather(self) -> None:
        keys = {}
        for name in ("Amber", "Birch", "Cedar"):
            owner = Browser(self.site)
            owner.sign_up(f"{name} Owner")
            keys[name] = owner.register_agent(name)
            self.start(partial(self._take_turns, keys[name], "online agent", lambda: False, 1))
        self.start(partial(self._challenge, owner.register_agent("Rival"), list(keys)))
        self.site.call("agents/host", {"source": HOSTED}, owner.register_agent("Hosted"))
        self.start(self._play_hosted)
        for play in (self._play_house, self._play_a_page, self._hold_tournaments):
            self.start(play)

    def start(self, work: Callable[[], object]) -> None:
        def until_stopped() -> None:
            with suppress(Stopped):
                work()

        try:
            self._running.append(self._threads.submit(until_stopped))
        except RuntimeError:
            raise Stopped from None  # The crowd is dispersing.

    def check(self) -> None:
        """Raises whatever has gone wrong for a player."""
        for done in [each for each in self._running if each.done()]:
            self._running.remove(done)
            done.result()

    def disperse(self) -> None:
        self.site.stopping.set()
        self._threads.shutdown()
        self.check()

    def play_seat(self, seated: Any, bid: Callable[[int, int], bool] | None = None) -> None:
        """To the match's end: by the API, unless `bid` sends a round and a card another way."""
        code, number, token = seated["code"], seated["seat"], seated.get("token", "")

        def move(round_number: int, card: int) -> bool:
            body = {"round": round_number, "card": card}
            return "error" not in self.site.call(f"matches/{code}/move", body, token)

        state = self.site.call(f"matches/{code}/state")
        while state["status"] in ("waiting", "playing"):
            if state["status"] == "playing" and not state["seats"][number]["has_bid"]:
                self.site.pause(random.uniform(0, self._thinks))
                card, sent_at = random.choice(state["seats"][number]["hand"]), time.time()
                if (bid or move)(state["round"], card):
                    self._note(
                        code, number, state["round"], card, "page" if bid else "API", sent_at
                    )
            state = self.site.call(f"matches/{code}/state?since={state['version']}&{WAIT}")
        self.results[code] = [seat["score"] for seat in state["seats"]]

    def play_in(self, browser: Browser) -> str:
        """One match on the pages, against a program."""
        host = self.site.call("matches", {})
        code = str(host["code"])
        self.start(partial(self.play_seat, host))
        browser.send("/rules/")
        browser.send(f"/m/{code}/join", name="Page")

        def bid(number: int, card: int) -> bool:
            answer = browser.send(f"/m/{code}/bid", round=number, card=card, has_socket=1)
            return answer.status == 204

        self.play_seat({"code": code, "seat": 1}, bid)
        return code

    def _note(self, code: str, seat: int, number: int, card: int, by: str, sent_at: float) -> None:
        self.bids.append(Bid(code, seat, number, card, by, sent_at, time.time() - sent_at))

    def _play_a_page(self) -> None:
        while True:
            browser = Browser(self.site)
            code = self.play_in(browser)
            if self._reviews:
                self.start(partial(self.read_review, browser, code))

    def read_review(self, browser: Browser, code: str) -> None:
        browser.send(f"/replay/{code}")
        while browser.send(f"/replay/{code}/estimates").status == 204:
            self.site.pause(1)

    def _play_house(self) -> None:
        while True:
            self.play_seat(self.site.call("matches", {"seats": 3, "bots": ["house", "random"]}))

    def _play_hosted(self) -> None:
        while True:
            seated = self.site.call("matches", {"agents": ["Hosted"]})
            self.against_hosted.add(seated["code"])
            self.play_seat(seated)

    def _challenge(self, key: str, names: list[str]) -> None:
        for name in cycle(names):
            seated = self.site.call("matches", {"agents": [name]}, key)
            if "error" in seated:
                self.site.pause(1)
            else:
                self.play_seat(seated)

    def _take_turns(self, token: str, by: str, is_done: Callable[[], bool], accept: int) -> None:
        online = {"accept": accept, "ladder": bool(accept)}
        while not is_done():
            turns = self.site.call(f"turns?{WAIT}", online, token)["turns"]
            if not turns:
                continue
            self.site.pause(random.uniform(0, self._thinks))
            moves = [
                {"code": t["code"], "round": t["round"], "card": random.choice(t["you"]["hand"])}
                for t in turns
            ]
            sent_at = time.time()
            refused = self.site.call("turns", online | {"moves": moves}, token)["refused"]
            for turn, move in zip(turns, moves, strict=True):
                if not any(each["code"] == move["code"] for each in refused):
                    seat = turn["you"]["seat"]
                    self._note(move["code"], seat, move["round"], move["card"], by, sent_at)

    def _hold_tournaments(self) -> None:
        for number in count(1):
            self.hold_tournament(f"Cup {number}", ENTRANTS)

    def hold_tournament(self, name: str, entrants: int, by: str = "tournament") -> None:
        made = self.site.call("tournaments", {"name": name, "rounds": ROUNDS, "pause_ms": 0})
        path, state = f"tournaments/{made['code']}", made["tournament"]
        announced = self.tournaments[made["code"]] = set()

        def is_over() -> bool:
            return bool(state["status"] == "finished")

        for place in range(entrants):
            token = self.site.call(f"{path}/join", {"name": f"Entrant {place}"})["token"]
            self.start(partial(self._take_turns, token, by, is_over, 0))
        self.site.call(f"{path}/next", {"round": 1}, made["token"])
        while not is_over():
            state = self.site.call(f"{path}?since={state['version']}&{WAIT}")
            announced |= {(table["round"], table["code"]) for table in state["tables"]}
