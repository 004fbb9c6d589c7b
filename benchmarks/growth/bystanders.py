"""Other matches, played from a process of their own so that the load's threads delay no bid."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from multiprocessing import get_context
from multiprocessing.connection import Connection

from benchmarks.crowd.client import Site
from benchmarks.growth.timing import timed
from matches.game.rules import ROUNDS

PAUSE_SECONDS = 0.05


@contextmanager
def bystanders(site: Site, bids: list[float]) -> Iterator[None]:
    """Afterwards `bids` has the seconds that each of theirs took."""
    ours, theirs = get_context("spawn").Pipe()
    process = get_context("spawn").Process(target=_play, args=(site.pool.port, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    yield
    ours.send("stop")
    bids += ours.recv()
    process.join()


def _play(port: int, pipe: Connection) -> None:
    bids = _bids(Site(port))
    seconds = [next(bids)]
    pipe.send("playing")
    while not pipe.poll(PAUSE_SECONDS):
        seconds.append(next(bids))
    pipe.send(seconds)


def _bids(site: Site) -> Iterator[float]:
    while True:
        host = site.call("matches", {})
        path = f"matches/{host['code']}"
        tokens = host["token"], site.call(f"{path}/join", {})["token"]
        for number, token in product(range(1, ROUNDS + 1), tokens):
            bid = {"round": number, "card": number}
            yield timed(partial(site.call, f"{path}/move", bid, token))
