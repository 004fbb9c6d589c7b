"""A server with ordinary play going on, and the measuring of one case against it."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.crowd.client import Site
from benchmarks.crowd.players import Crowd
from benchmarks.speed.servers import LANTERN

THINKING_SECONDS = 0.6
SHORTEST_CASE_SECONDS = 10
THE_CASE = "the case"
"""Marks the bids that are the load itself, and no part of the ordinary play."""
HEADER = (
    "| Case | Bids | Slowest bid, ms | Latest clock, ms | Memory before and at peak, MB | Also |\n"
    + "| --- " * 6
    + "|"
)


class Stage:
    def __init__(self, env: dict[str, str], pid: int, cases: str) -> None:
        self._cases = re.compile(cases, re.IGNORECASE)
        self.env, self.data_dir, self.process = env, Path(env["DATA_DIR"]), Path(f"/proc/{pid}")
        self.site = Site(int(env["PORT"]))
        self.crowd = Crowd(self.site, thinks=THINKING_SECONDS, reviews=True)
        self._ticks: list[tuple[float, float]] = []

    def begin_play(self) -> None:
        self.crowd.gather()
        self.crowd.start(self._time_the_clock)
        time.sleep(SHORTEST_CASE_SECONDS)

    def measure(self, name: str, case: Callable[["Stage"], str]) -> None:
        if not self._cases.search(name):
            return
        (self.process / "clear_refs").write_text("5")  # resets the peak
        memory, began = self._megabytes("VmRSS"), time.time()
        remark = case(self)
        time.sleep(max(began + SHORTEST_CASE_SECONDS - time.time(), 2))
        self.crowd.check()
        ordinary = (bid for bid in self.crowd.bids if bid.by != THE_CASE)
        bids = [bid.seconds for bid in ordinary if bid.sent_at >= began]
        ticks = [late for at, late in self._ticks if at >= began]
        row = [name, f"{len(bids):,}", f"{max(bids) * 1000:,.0f}", f"{max(ticks) * 1000:,.0f}"]
        row += [f"{memory}, {self._megabytes('VmHWM')}", remark]
        print("|", " | ".join(row), "|", flush=True)

    def log_lines(self) -> int:
        return len((self.data_dir / "log").read_text().splitlines())

    def _time_the_clock(self) -> None:
        """How long after its one second the clock plays for a seat that does not bid."""
        while True:
            seated = self.site.call("matches", {"bots": ["random"], "turn_ms": 1_000})
            path, state = f"matches/{seated['code']}", seated["state"]
            began = time.time()
            while not state["rounds"]:
                state = self.site.call(f"{path}/state?since={state['version']}&wait=2")
            self._ticks.append((began, time.time() - began - 1))
            self.site.call(f"{path}/leave", {}, seated["token"])

    def _megabytes(self, field: str) -> int:
        status = (self.process / "status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) // 1024


@contextmanager
def staged(env: dict[str, str], cases: str) -> Iterator[Stage]:
    log_path = Path(env["DATA_DIR"]) / "log"
    with (
        log_path.open("w") as log,
        subprocess.Popen(LANTERN, env=env, stdout=log, stderr=log) as server,
    ):
        stage = Stage(env, server.pid, cases)
        try:
            while "is open at" not in log_path.read_text():
                if server.poll() is not None:
                    raise RuntimeError(log_path.read_text())
                time.sleep(0.1)
            stage.site.call("matches")
            yield stage
        finally:
            server.terminate()
            stage.crowd.disperse()
    if "Traceback" in log_path.read_text():
        raise RuntimeError(log_path.read_text())
